apiVersion: v2
name: sqlmoat
description: The boundary between AI agents and databases, as a shared service
type: application
version: 0.1.0
kubeVersion: ">=1.21.0-0"
