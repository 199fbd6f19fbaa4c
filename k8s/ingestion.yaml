# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rowan-ingestion
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: ingestion
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: ingestion
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rowan-ingestion
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: ingestion
spec:
  replicas: 2
  # The other services hear of a new replica with their next heartbeat, and must have before an old one goes.
  minReadySeconds: 5
  strategy:
    rollingUpdate: {maxSurge: 1, maxUnavailable: 0}
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: ingestion
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: ingestion
        rowan.dev/service: "true"
    spec:
      serviceAccountName: rowan
      # Kubernetes would otherwise define variables such as ROWAN_KAFKA_PORT for each Service.
      enableServiceLinks: false
      terminationGracePeriodSeconds: 65
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 65534
        runAsGroup: 65534
        fsGroup: 65534
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      affinity:
        podAntiAffinity:
          preferredDuringSchedulingIgnoredDuringExecution:
            - weight: 100
              podAffinityTerm:
                topologyKey: kubernetes.io/hostname
                labelSelector:
                  matchLabels:
                    app.kubernetes.io/name: rowan
                    app.kubernetes.io/instance: "rowan"
                    app.kubernetes.io/component: ingestion
      containers:
        - name: ingestion
          image: rowan-ingestion:0.1.0-SNAPSHOT
          imagePullPolicy: IfNotPresent
          command:
            - java
            - "@/app/config/jvm.options"
            - -XX:CompilerDirectivesFile=/app/config/compiler-directives.json
            - -Xms512m
            - -Xmx512m
            - -cp
            - "@/app/jib-classpath-file"
            - dev.rowan.ingestion.IngestionApplication
          env:
            - name: ROWAN_ADVERTISED_HOST
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: ROWAN_BIND, value: "0.0.0.0"}
            - {name: ROWAN_DRAIN_SECONDS, value: "5"}
            - {name: ROWAN_HOME, value: "/var/lib/rowan"}
            - {name: ROWAN_KAFKA, value: "rowan-kafka:9092"}
            - {name: ROWAN_LOG_FORMAT, value: "json"}
            - {name: ROWAN_MANAGEMENT_PORT, value: "9464"}
            - {name: ROWAN_METADATA_URL, value: "http://rowan-metadata:8081"}
            - {name: ROWAN_PORT, value: "8090"}
            - {name: ROWAN_SERVER_NAMES, value: "rowan-ingestion,rowan-ingestion.rowan,rowan-ingestion.rowan.svc,rowan-ingestion.rowan.svc.cluster.local"}
            - {name: ROWAN_SHUTDOWN_SECONDS, value: "30"}
            - name: ROWAN_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: "rowan", key: service-token}
          ports:
            - {name: main, containerPort: 8090}
            - {name: management, containerPort: 9464}
          startupProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            periodSeconds: 2
            failureThreshold: 150
          livenessProbe:
            httpGet: {path: /actuator/health/liveness, port: management}
            timeoutSeconds: 5
            failureThreshold: 6
          readinessProbe:
            httpGet: {path: /actuator/health/readiness, port: management}
            periodSeconds: 2
            timeoutSeconds: 5
          resources:
            limits:
              memory: 1Gi
            requests:
              cpu: 250m
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/rowan}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: home, emptyDir: {sizeLimit: 1Gi}}
        - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
