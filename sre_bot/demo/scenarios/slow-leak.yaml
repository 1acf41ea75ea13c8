description: A cache with no bound leaks for most of a day; a later, innocent deploy only restarts the climb.
follow_up: how long until it runs out of memory?
vendors: [datadog, sentry, github]

services:
  feed-api:
    calls: [image-resizer, profile-service]
    team: feed
    endpoints: [GET /feed]
    usual: {traffic: 150, latency: 0.3}
  image-resizer:
    team: media
    endpoints: [GET /thumbnails, POST /images]
    usual: {traffic: 60, latency: 0.22, cpu: 0.6}
  profile-service:
    team: accounts
    endpoints: [GET /profiles/me]

series:
  - {service: image-resizer, family: memory, levels: {19h: 410e6, 481m: 1.72e9, 480m: 400e6, 0s: 1.84e9}}
  - {service: image-resizer, family: traffic, levels: {19h: 42, 9h: 38, 6h: 60}}
  - {service: image-resizer, family: latency, levels: {90m: 0.22, 0s: 0.31}}
  - {service: image-resizer, family: cpu, levels: {2h: 0.6, 0s: 0.74}}

logs:
  - {service: image-resizer, level: info, count: 30, since: 4h, until: 70m, message: "gc: full collection took {ms}ms"}
  - {service: image-resizer, level: info, count: 40, since: 70m, message: "gc: full collection took 1{ms}ms"}

errors:
  - service: image-resizer
    type: UnidentifiedImageError
    message: cannot identify image file
    endpoint: POST /images
    frames:
      - {path: /usr/local/lib/python3.12/site-packages/PIL/Image.py, line: 3536, function: open, in_app: false}
    users: 210
    bursts:
      - {count: 600, since: 10d}

commits:
  image-resizer:
    - ago: 12d
      author: dev-di
      message: Serve thumbnails as WebP
      version: v3.7.2
      deployed: 11d
      files:
        README.md: "# image-resizer\n"
        resizer/health.py: "def health():\n    return {\"ok\": True}\n"
        resizer/thumbnails.py: |
          from resizer import images


          def thumbnail(url, width):
              return images.resize(images.load(url), width)
    - ago: 20h
      author: dev-bo
      message: Avoid resizing the same image twice
      pull_request: 412
      version: v3.8.0
      deployed: 19h
      files:
        resizer/thumbnails.py: |
          from resizer import images

          _resized = {}


          def thumbnail(url, width):
              if (url, width) not in _resized:
                  _resized[url, width] = images.resize(images.load(url), width)
              return _resized[url, width]
    - ago: 9h
      author: dev-ada
      message: Report the version in the health check
      pull_request: 415
      version: v3.8.1
      deployed: 8h
      files:
        resizer/health.py: "from resizer import VERSION\n\n\ndef health():\n    return {\"ok\": True, \"version\": VERSION}\n"
  feed-api:
    - ago: 5d
      author: dev-cy
      message: Page the feed by cursor
      version: v6.0.3
      deployed: 5d
      files:
        README.md: "# feed-api\n"
    - ago: 65m
      author: dev-cy
      message: Hide muted accounts from the feed
      pull_request: 1290
      version: v6.1.0
      deployed: 35m
      files:
        feed/filters.py: "def visible(post, reader):\n    return post.author not in reader.muted\n"

monitors:
  - {title: image-resizer is near its memory limit, service: image-resizer, family: memory, threshold: 1.8e9, fired: 3m, message: Memory is over 90% of the 2 GB limit.}

expected:
  cause: Since v3.8.0, image-resizer keeps every thumbnail in a dictionary that is never emptied.
  service: image-resizer
  mentions: [[leak, unbounded, grow, climb, never evict], [v3.8.0, "#412", _resized]]
  innocent: [v3.8.1, v6.1.0]
