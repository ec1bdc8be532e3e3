# No image is published. Build one from the repository's Dockerfile, and name it here.
image: sqlmoat:latest
imagePullSecrets: []
replicas: 2

# A Secret that you make yourself. It must have SQLMOAT_STATE_URL and SQLMOAT_STATE_KEY. Each of its keys becomes an
# environment variable, so it also holds SQLMOAT_METRICS_TOKEN and whatever the config refers to as ${NAME}.
existingSecret: sqlmoat

# The text of sqlmoat.yaml. Give your own with `--set-file config=sqlmoat.yaml`. It goes into a ConfigMap, so keep
# secrets out of it.
config: |
  version: 1
  sources:
    shop:
      url: ${SHOP_URL}
      tables:
        orders: { filter: "tenant_id = :tenant_id" }
  principals:
    acme: { attributes: { tenant_id: 7 } }
  service:
    allowed_hosts: [sqlmoat]

# At least the config's stop_delay_seconds and drain_seconds together, and ten more.
terminationGracePeriodSeconds: 45

resources:
  requests: { cpu: 250m, memory: 256Mi }

# An account of your own, for a cloud identity that password_command uses.
serviceAccountName: ""
podLabels: {}
podAnnotations: {}
# For files that the config names, such as a CA certificate or an SSH key.
extraVolumes: []
extraVolumeMounts: []
