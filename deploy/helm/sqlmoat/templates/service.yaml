apiVersion: v1
kind: Service
metadata:
  name: {{ .Release.Name }}
  labels: {{- include "sqlmoat.labels" . | nindent 4 }}
spec:
  selector: {{- include "sqlmoat.labels" . | nindent 4 }}
  ports:
    - { name: http, port: 8722, targetPort: http }
