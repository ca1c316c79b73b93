# Point an Ingress or Gateway that passes WebSockets here. It needs no affinity.
apiVersion: v1
kind: Service
metadata:
  name: rollroom
spec:
  ipFamilyPolicy: PreferDualStack
  selector:
    app: rollroom
  ports:
    - name: http
      port: 80
      targetPort: http
