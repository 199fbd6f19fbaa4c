apiVersion: v2
name: rowan
description: A real-time analytics database that speaks Apache Druid's API
type: application
version: 0.1.0
appVersion: 0.1.0-SNAPSHOT
kubeVersion: ">=1.27.0-0"
