apiVersion: v1
kind: Pod
metadata:
  name: app
  labels:
    role: {{ .Values.role }}
    {{- with .Values.commonLabels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
    {{- with .Values.podLabels }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
spec:
  {{- with .Values.securityContext }}
  securityContext:
    {{- toYaml . | nindent 4 }}
  {{- end }}
  containers:
    - name: app
      image: {{ .Values.image.repository }}:{{ .Values.image.tag }}
      {{- if .Values.image.tag }}
      imagePullPolicy: IfNotPresent
      {{- end }}
      args:
        - --serve
        {{- if eq .Values.role "follower" }}
        - --follow
        {{- end }}
        {{- with .Values.extraArgs }}
        {{- toYaml . | nindent 8 }}
        {{- end }}
      ports:
        {{- range .Values.listeners }}
        - name: {{ .name }}
          containerPort: {{ .port }}
          {{- with .protocol }}
          protocol: {{ . }}
          {{- end }}
        {{- end }}
      volumeMounts: {{- toYaml .Values.extraVolumeMounts | nindent 8 }}
    {{- with .Values.sidecars }}
    {{- toYaml . | nindent 4 }}
    {{- end }}
  volumes: {{- toYaml .Values.extraVolumes | nindent 4 }}
