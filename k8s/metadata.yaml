# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rowan-metadata
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: metadata
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: metadata
---
apiVersion: v1
kind: Service
metadata:
  name: rowan-metadata
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: metadata
spec:
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/component: metadata
  ports:
    - {name: main, port: 8081, targetPort: main}
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rowan-metadata
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: metadata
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
      app.kubernetes.io/component: metadata
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: metadata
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
                    app.kubernetes.io/component: metadata
      containers:
        - name: metadata
          image: rowan-metadata:0.1.0-SNAPSHOT
          imagePullPolicy: IfNotPresent
          command:
            - java
            - "@/app/config/jvm.options"
            - -XX:CompilerDirectivesFile=/app/config/compiler-directives.json
            - -Xms512m
            - -Xmx512m
            - -cp
            - "@/app/jib-classpath-file"
            - dev.rowan.metadata.MetadataApplication
          env:
            - name: ROWAN_ADVERTISED_HOST
              valueFrom:
                fieldRef: {fieldPath: status.podIP}
            - {name: ROWAN_BIND, value: "0.0.0.0"}
            - {name: ROWAN_DATABASE_URL, value: "jdbc:postgresql://rowan-postgres:5432/postgres"}
            - {name: ROWAN_DATABASE_USER, value: "rowan"}
            - {name: ROWAN_DRAIN_SECONDS, value: "5"}
            - {name: ROWAN_HOME, value: "/var/lib/rowan"}
            - {name: ROWAN_KAFKA, value: "rowan-kafka:9092"}
            - {name: ROWAN_LOG_FORMAT, value: "json"}
            - {name: ROWAN_MANAGEMENT_PORT, value: "9464"}
            - {name: ROWAN_PORT, value: "8081"}
            - {name: ROWAN_SERVER_NAMES, value: "rowan-metadata,rowan-metadata.rowan,rowan-metadata.rowan.svc,rowan-metadata.rowan.svc.cluster.local"}
            - {name: ROWAN_SHUTDOWN_SECONDS, value: "30"}
            - name: ROWAN_DATABASE_PASSWORD
              valueFrom:
                secretKeyRef: {name: "rowan", key: trial-password}
            - name: ROWAN_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: "rowan", key: service-token}
          ports:
            - {name: main, containerPort: 8081}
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
