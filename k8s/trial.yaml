# Written by scripts/render-manifests from the chart in helm/. docs/deployment.md tells how to apply it.
---
apiVersion: v1
kind: Service
metadata:
  name: rowan-postgres
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: postgres
spec:
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/component: postgres
  ports:
    - {name: main, port: 5432, targetPort: main}
---
apiVersion: v1
kind: Service
metadata:
  name: rowan-kafka
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: kafka
spec:
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/component: kafka
  ports:
    - {name: main, port: 9092, targetPort: main}
---
apiVersion: v1
kind: Service
metadata:
  name: rowan-s3
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: s3
spec:
  selector:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/component: s3
  ports:
    - {name: main, port: 8333, targetPort: main}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: rowan-postgres
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: postgres
spec:
  serviceName: rowan-postgres
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: postgres
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 2Gi}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: postgres
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 999
        runAsGroup: 999
        fsGroup: 999
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: postgres
          image: postgres:17
          ports:
            - {name: main, containerPort: 5432}
          readinessProbe:
            tcpSocket: {port: main}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
          env:
            - {name: PGDATA, value: /data/postgres}
            - {name: POSTGRES_USER, value: rowan}
            - {name: POSTGRES_DB, value: postgres}
            - {name: POSTGRES_PASSWORD, valueFrom: {secretKeyRef: {name: "rowan", key: trial-password}}}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: rowan-kafka
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: kafka
spec:
  serviceName: rowan-kafka
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: kafka
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 5Gi}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: kafka
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: kafka
          image: apache/kafka:4.1.0
          ports:
            - {name: main, containerPort: 9092}
          readinessProbe:
            tcpSocket: {port: main}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
          env:
            - {name: KAFKA_HEAP_OPTS, value: -Xmx512m}
            - {name: KAFKA_NODE_ID, value: "1"}
            - {name: KAFKA_PROCESS_ROLES, value: "broker,controller"}
            - {name: KAFKA_LOG_DIRS, value: /data/kafka}
            - {name: KAFKA_LISTENERS, value: "PLAINTEXT://:9092,CONTROLLER://localhost:9093"}
            - name: KAFKA_ADVERTISED_LISTENERS
              value: PLAINTEXT://rowan-kafka:9092
            - {name: KAFKA_CONTROLLER_LISTENER_NAMES, value: CONTROLLER}
            - {name: KAFKA_CONTROLLER_QUORUM_VOTERS, value: "1@localhost:9093"}
            - {name: KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR, value: "1"}
---
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: rowan-s3
  labels:
    app.kubernetes.io/name: rowan
    app.kubernetes.io/instance: "rowan"
    app.kubernetes.io/version: "0.1.0-SNAPSHOT"
    app.kubernetes.io/component: s3
spec:
  serviceName: rowan-s3
  selector:
    matchLabels:
      app.kubernetes.io/name: rowan
      app.kubernetes.io/instance: "rowan"
      app.kubernetes.io/component: s3
  volumeClaimTemplates:
    - metadata: {name: data}
      spec:
        accessModes: [ReadWriteOnce]
        resources:
          requests: {storage: 20Gi}
  template:
    metadata:
      labels:
        app.kubernetes.io/name: rowan
        app.kubernetes.io/instance: "rowan"
        app.kubernetes.io/component: s3
    spec:
      enableServiceLinks: false
      automountServiceAccountToken: false
      securityContext:
        runAsNonRoot: true
        runAsUser: 1000
        runAsGroup: 1000
        fsGroup: 1000
        fsGroupChangePolicy: OnRootMismatch
        seccompProfile: {type: RuntimeDefault}
      containers:
        - name: s3
          image: chrislusf/seaweedfs:4.18
          ports:
            - {name: main, containerPort: 8333}
          readinessProbe:
            tcpSocket: {port: main}
          resources:
            requests: {cpu: 100m, memory: 512Mi}
            limits: {memory: 1Gi}
          securityContext:
            allowPrivilegeEscalation: false
            capabilities: {drop: [ALL]}
          volumeMounts:
            - {name: data, mountPath: /data}
          command:
            - weed
            - server
            - -s3
            - -dir=/data
            - -ip=127.0.0.1
            - -ip.bind=127.0.0.1
            - -s3.ip.bind=0.0.0.0
            - -s3.port.iceberg=0
            - -master.telemetry=false
            - -master.volumeSizeLimitMB=256
            - -volume.max=0
          env:
            # With these keys, the first upload creates the bucket.
            - {name: AWS_ACCESS_KEY_ID, value: rowan}
            - {name: AWS_SECRET_ACCESS_KEY, valueFrom: {secretKeyRef: {name: "rowan", key: trial-password}}}
