apiVersion: apps/v1
kind: Deployment
metadata:
  name: rollroom
spec:
  # The autoscaler owns the number of replicas.
  selector:
    matchLabels:
      app: rollroom
  minReadySeconds: 5
  strategy:
    rollingUpdate:
      maxSurge: 1
      maxUnavailable: 0
  template:
    metadata:
      labels:
        app: rollroom
    spec:
      terminationGracePeriodSeconds: 40 # over the drain delay plus 29 s
      automountServiceAccountToken: false
      enableServiceLinks: false # their variables would share the server's prefix
      securityContext:
        runAsNonRoot: true
        seccompProfile:
          type: RuntimeDefault
      topologySpreadConstraints:
        - maxSkew: 1
          topologyKey: kubernetes.io/hostname
          whenUnsatisfiable: ScheduleAnyway
          labelSelector:
            matchLabels:
              app: rollroom
      containers:
        - name: rollroom
          image: rollroom
          envFrom:
            - configMapRef:
                name: rollroom
          env:
            - name: ROLLROOM_REDIS
              valueFrom:
                secretKeyRef:
                  name: rollroom
                  key: ROLLROOM_REDIS
            # Without this one, finished games stay in Redis.
            - name: ROLLROOM_ARCHIVE
              valueFrom:
                secretKeyRef:
                  name: rollroom
                  key: ROLLROOM_ARCHIVE
                  optional: true
            - name: ROLLROOM_API_KEY
              valueFrom:
                secretKeyRef:
                  name: rollroom
                  key: ROLLROOM_API_KEY
                  optional: true
            - name: ROLLROOM_WEBHOOK
              valueFrom:
                secretKeyRef:
                  name: rollroom
                  key: ROLLROOM_WEBHOOK
                  optional: true
            - name: ROLLROOM_WEBHOOK_SECRET
              valueFrom:
                secretKeyRef:
                  name: rollroom
                  key: ROLLROOM_WEBHOOK_SECRET
                  optional: true
          ports:
            - name: http
              containerPort: 8080
            - name: admin
              containerPort: 9090
          readinessProbe:
            httpGet:
              path: /readyz
              port: http
            periodSeconds: 2
            failureThreshold: 2
          # This one ignores Redis and PostgreSQL: restarting a node mends neither.
          livenessProbe:
            httpGet:
              path: /healthz
              port: http
            periodSeconds: 10
            timeoutSeconds: 5
          # No CPU limit: a node that is throttled for 2 s counts as dead.
          resources:
            requests:
              cpu: "1"
              memory: 1Gi
            limits:
              memory: 1Gi
          securityContext:
            allowPrivilegeEscalation: false
            readOnlyRootFilesystem: true
            capabilities:
              drop: [ALL]
