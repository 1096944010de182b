gpuNodeSelector:
  gpu: "on"
