policy: hook-succeeded
