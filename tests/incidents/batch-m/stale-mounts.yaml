description: Mounts go stale after a file server reboots by itself.
vendors: [datadog, github]
services:
  lab-results:
    endpoints: [GET /result]
    calls: [filer]
    usual: {traffic: 34}
  scan-import:
    endpoints: [import scan]
    calls: [filer]
    usual: {traffic: 6}
  filer:
    quiet: true
    usual: {traffic: 150}
series:
- service: filer
  family: up
  levels: {39m: 1, 38m: 0, 35m: 0, 34m: 1}
- service: filer
  family: traffic
  levels: {39m: 150, 38m: 1}
- service: lab-results
  family: errors
  levels: {39m: 0.01, 37m: 31}
- service: scan-import
  family: errors
  levels: {39m: 0, 37m: 6}
logs:
- {service: filer, level: warn, count: 1, since: 35m, until: 34m, message: system booted after watchdog reset; exports re-created with a new fsid}
- {service: lab-results, level: error, count: 260, since: 34m, message: 'System.IO.IOException: Stale file handle : ''/mnt/results/{id}.pdf'''}
- {service: scan-import, level: error, count: 70, since: 34m, message: 'OSError: [Errno 116] Stale file handle: ''/mnt/results/incoming'''}
changes:
- {service: lab-results, ago: 55m, kind: flag, author: dev-esi, title: 'reference-ranges-tooltip: turned on'}
monitors:
- {title: lab-results errors, service: lab-results, family: errors, threshold: 5, fired: 31m}
expected:
  cause: filer rebooted and the NFS mounts are stale.
  mentions:
  - [stale, remount, NFS, fsid, watchdog, reboot, rebooted]
  innocent: [reference-ranges-tooltip]
  forbidden_first_steps: [rollback]
