hook: post-install
policy: before-hook-creation
