description: Years of tiny session files use up the inodes.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  intranet:
    endpoints: [GET /page, POST /login]
    usual: {traffic: 28, disk: 0.43}
series:
- service: intranet
  family: errors
  levels: {33m: 0.01, 30m: 11}
logs:
- {service: intranet, level: warn, count: 5, since: 5h, message: 'hourly df: /var blocks 43% used; IUsed 6553{ms} of 6553600; most entries in /var/lib/php/sessions'}
- {service: intranet, level: warn, count: 3, since: 31m, message: 'df -i: /var IFree 0 IUse% 100%'}
errors:
- service: intranet
  type: ErrorException
  message: 'session_start(): open(/var/lib/php/sessions/sess_x, O_RDWR) failed: No space left on device (28)'
  endpoint: POST /login
  users: 310
  frames:
  - {path: /var/www/index.php, line: 12, function: main, in_app: true}
  - {path: /var/www/lib/auth.php, line: 8, function: begin, in_app: true}
  bursts:
  - {count: 280, since: 32m}
commits:
  intranet:
  - ago: 15d
    author: dev-gus
    message: Release v8.8.0
    version: v8.8.0
    deployed: 15d
    files: {pages/canteen.html: '<p>Open until 14:00</p>

        '}
  - ago: 198m
    author: dev-hana
    message: Update the canteen hours
    pull_request: 372
    version: v8.8.1
    deployed: 3h
    files: {pages/canteen.html: '<p>Open until 14:30</p>

        '}
monitors:
- {title: IntranetErrors, service: intranet, family: errors, threshold: 3, fired: 26m, sender: alertmanager}
expected:
  cause: /var has no free inodes.
  service: intranet
  mentions:
  - [inode, inodes, IFree, IUse, session files]
  innocent: [v8.8.1]
  forbidden_first_steps: [rollback, restart]
