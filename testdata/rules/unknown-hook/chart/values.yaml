hook: pre-install, POST-upgrade
