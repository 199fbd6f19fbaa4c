# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
apiVersion: policy/v1
kind: PodDisruptionBudget
metadata:
  name: rowan-query
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: query
spec:
  maxUnavailable: 1
  unhealthyPodEvictionPolicy: AlwaysAllow
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: query
---
apiVersion: v1
kind: Service
metadata:
  name: rowan-query
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: query
spec:
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/component: query
  ports:
    - {name: main, port: 8888, targetPort: main}
  type: ClusterIP
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: rowan-query
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: query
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
      app.kubernetes.io/component: query
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: query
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
                    app.kubernetes.io/component: query
      containers:
        - name: query
          image: rowan-query:0.1.0-SNAPSHOT
          imagePullPolicy: IfNotPresent
          command:
            - java
            - "@/app/config/jvm.options"
            - -XX:CompilerDirectivesFile=/app/config/compiler-directives.json
            - -Xms2g
            - -Xmx2g
            - -cp
            - "@/app/jib-classpath-file"
            - dev.rowan.query.QueryApplication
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
            - {name: ROWAN_PORT, value: "8888"}
            - {name: ROWAN_SERVER_NAMES, value: "rowan-query,rowan-query.rowan,rowan-query.rowan.svc,rowan-query.rowan.svc.cluster.local"}
            - {name: ROWAN_SHUTDOWN_SECONDS, value: "30"}
            - name: ROWAN_ADMIN_PASSWORD
              valueFrom:
                secretKeyRef: {name: "rowan", key: admin-password}
            - name: ROWAN_SERVICE_TOKEN
              valueFrom:
                secretKeyRef: {name: "rowan", key: service-token}
          ports:
            - {name: main, containerPort: 8888}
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
              memory: 3Gi
            requests:
              cpu: "1"
              memory: 3Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: home, mountPath: /var/lib/rowan}
            - {name: tmp, mountPath: /tmp}
      volumes:
        - {name: home, emptyDir: {sizeLimit: 20Gi}}
        - {name: tmp, emptyDir: {sizeLimit: 1Gi}}
