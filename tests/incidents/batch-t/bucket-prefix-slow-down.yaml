description: "A re-encoding job and live uploads share one bucket prefix, and the store throttles both."
follow_up: "what should I do?"
vendors: [datadog, sentry, github]
services:
  claims-app: {calls: [evidence-upload], endpoints: [POST /claims/photos], usual: {traffic: 30}}
  evidence-upload: {calls: [s3], endpoints: [PUT /objects], usual: {traffic: 32, latency: 0.4}}
  photo-reencoder: {calls: [s3], endpoints: [job reencode], usual: {traffic: 1, cpu: 0.1}}
  s3: {outside: true}
series:
  - {service: photo-reencoder, family: traffic, levels: {25m: 1, 22m: 3900}}
  - {service: photo-reencoder, family: cpu, levels: {25m: 0.1, 22m: 58}}
  - {service: evidence-upload, family: errors, levels: {23m: 0.02, 20m: 11}}
  - {service: evidence-upload, family: latency, levels: {23m: 0.4, 20m: 5.5}}
  - {service: claims-app, family: errors, levels: {23m: 0.02, 20m: 10}}
errors:
  - service: evidence-upload
    type: ClientError
    message: >-
      An error occurred (SlowDown) when calling the PutObject operation (reached max retries: 4): Please reduce your
      request rate.
    endpoint: PUT /objects
    users: 260
    frames: [{path: /app/upload/store.py, line: 2, function: put}]
    bursts: [{count: 280, since: 22m}]
logs:
  - service: photo-reencoder
    level: info
    count: 1
    since: 25m
    until: 24m
    message: "starting run: bucket=claims-evidence prefix=photos/ objects=41200000 workers=800"
  - service: photo-reencoder
    level: warn
    count: 150
    since: 22m
    message: "PutObject photos/{id}.avif: StatusCode: 503, api error SlowDown, will retry"
commits:
  evidence-upload:
    - ago: 50d
      author: dov
      message: Store photos
      version: v2.1.0
      deployed: 50d
      files:
        upload/store.py: |
          def put(key, body):
              s3.put_object(Bucket='claims-evidence', Key='photos/' + key, Body=body)
        upload/types.py: |
          ALLOWED = {'jpg', 'png'}
    - ago: 5h
      author: dov
      message: Accept WebP
      version: v2.1.1
      deployed: 4h
      files:
        upload/types.py: |
          ALLOWED = {'jpg', 'png', 'webp'}
monitors:
  - {title: Photo uploads are failing, service: claims-app, family: errors, threshold: 3, fired: 14m}
expected:
  cause: A photo-reencoder run uses up the request rate of the prefix that uploads share.
  service: photo-reencoder
  mentions: [[S3, SlowDown, throttl, request rate, rate limit, bucket, prefix]]
  innocent: [v2.1.1]
