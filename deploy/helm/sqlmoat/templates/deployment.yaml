{{- $secret := required "existingSecret must name a Secret." .Values.existingSecret | quote }}
apiVersion: apps/v1
kind: Deployment
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "sqlmoat.labels" . | nindent 4 }}
spec:
  replicas: {{ .Values.replicas }}
  strategy:
    rollingUpdate: { maxUnavailable: 0, maxSurge: 1 }
  selector:
    matchLabels: {{- include "sqlmoat.labels" . | nindent 6 }}
  template:
    metadata:
      labels:
        {{- include "sqlmoat.labels" . | nindent 8 }}
        {{- with .Values.podLabels }}{{ toYaml . | nindent 8 }}{{ end }}
      annotations:
        # A new config starts a rollout, which stalls in plain sight if the config is bad.
        checksum/config: {{ .Values.config | toString | sha256sum | quote }}
        {{- with .Values.podAnnotations }}{{ toYaml . | nindent 8 }}{{ end }}
    spec:
      {{- with .Values.serviceAccountName }}
      serviceAccountName: {{ quote . }}
      {{- end }}
      automountServiceAccountToken: false
      enableServiceLinks: false
      imagePullSecrets: {{ toJson .Values.imagePullSecrets }}
      terminationGracePeriodSeconds: {{ .Values.terminationGracePeriodSeconds }}
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        seccompProfile: { type: RuntimeDefault }
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels: {{- include "sqlmoat.labels" . | nindent 14 }}
      containers:
        - name: sqlmoat
          image: {{ .Values.image | quote }}
          ports:
            - { name: http, containerPort: 8722 }
          envFrom:
            - secretRef: { name: {{ $secret }} }
          # Named one by one, so that no pod starts without them and keeps an audit log that would go when it does.
          env:
            {{- range list "SQLMOAT_STATE_URL" "SQLMOAT_STATE_KEY" }}
            - name: {{ . }}
              valueFrom:
                secretKeyRef: { name: {{ $secret }}, key: {{ . }} }
            {{- end }}
          startupProbe:
            httpGet: { path: /healthz, port: http }
            periodSeconds: 2
            failureThreshold: 60
          livenessProbe:
            httpGet: { path: /healthz, port: http }
            timeoutSeconds: 5
          readinessProbe:
            httpGet: { path: /readyz, port: http }
            periodSeconds: 5
            timeoutSeconds: 3
          resources: {{ toJson .Values.resources }}
          securityContext:
            readOnlyRootFilesystem: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
          volumeMounts:
            - { name: config, mountPath: /etc/sqlmoat, readOnly: true }
            - { name: home, mountPath: /var/lib/sqlmoat }
            - { name: tmp, mountPath: /tmp }
            {{- with .Values.extraVolumeMounts }}{{ toYaml . | nindent 12 }}{{ end }}
      volumes:
        - name: config
          configMap: { name: {{ .Release.Name }} }
        - { name: home, emptyDir: {} }
        - { name: tmp, emptyDir: {} }
        {{- with .Values.extraVolumes }}{{ toYaml . | nindent 8 }}{{ end }}
