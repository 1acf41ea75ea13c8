description: A routine dependency bump removes an API used on one path.
vendors: [prometheus, alertmanager, loki, grafana, sentry, github]
services:
  avatars:
    endpoints: [POST /avatar, GET /avatar]
    usual: {traffic: 75}
series:
- service: avatars
  family: errors
  levels: {28m: 0.01, 26m: 7}
errors:
- service: avatars
  type: AttributeError
  message: module 'PIL.Image' has no attribute 'ANTIALIAS'
  endpoint: POST /avatar
  users: 230
  frames:
  - {path: /app/avatars/views.py, line: 31, function: upload, in_app: true}
  - {path: /app/avatars/crop.py, line: 2, function: square, in_app: true}
  bursts:
  - {count: 260, since: 27m}
- service: avatars
  type: UnidentifiedImageError
  message: cannot identify image file
  endpoint: POST /avatar
  users: 40
  frames:
  - {path: /app/avatars/views.py, line: 27, function: upload, in_app: true}
  bursts:
  - {count: 60, since: 5d}
commits:
  avatars:
  - ago: 20d
    author: dev-gus
    message: Release v1.58.2
    version: v1.58.2
    deployed: 20d
    files: {requirements.txt: 'Django==4.2.16

        Pillow==9.5.0

        requests==2.32.3

        ', avatars/crop.py: "def square(im):\n    return im.resize((256, 256), Image.ANTIALIAS)\n"}
  - ago: 95m
    author: dev-bram
    message: 'chore(deps): weekly updates'
    pull_request: 674
    version: v1.58.3
    deployed: 28m
    files: {requirements.txt: 'Django==4.2.16

        Pillow==10.4.0

        requests==2.32.3

        '}
changes:
- {service: avatars, ago: 16m, kind: flag, author: dev-bram, title: 'frame-picker: 5% to 10%'}
monitors:
- {title: AvatarErrors, service: avatars, family: errors, threshold: 2, fired: 21m, sender: alertmanager}
expected:
  cause: v1.58.3 moved to Pillow 10.
  service: avatars
  mentions:
  - [v1.58.3, '#674']
  innocent: [frame-picker, UnidentifiedImageError]
