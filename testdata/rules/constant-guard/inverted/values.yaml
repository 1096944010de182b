zones: []
regions: []
