{{- if not (and (kindIs "string" .Values.config) (contains "allowed_hosts" (toString .Values.config))) }}
{{- fail "config must be the text of a sqlmoat.yaml that sets service.allowed_hosts. Use --set-file config=FILE." }}
{{- end }}
apiVersion: v1
kind: ConfigMap
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "sqlmoat.labels" . | nindent 4 }}
data:
  sqlmoat.yaml: {{ .Values.config | quote }}
