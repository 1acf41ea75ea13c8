description: The domain of an acquired company lapses while a service is still reached through it.
vendors: [datadog, github, linear]
services:
  lesson-player: {calls: [quiz-bank, progress], endpoints: [GET /lesson, GET /quiz], usual: {traffic: 105}}
  quiz-bank: {endpoints: [GET /questions], usual: {traffic: 42}}
  progress: {endpoints: [POST /progress], usual: {traffic: 80}}
series:
  - {service: lesson-player, family: errors, levels: {48m: 0.05, 40m: 9, 28m: 27, 16m: 41}}
  - {service: quiz-bank, family: traffic, levels: {48m: 42, 40m: 33, 28m: 15, 16m: 0.5}}
logs:
  - service: lesson-player
    level: error
    count: 70
    since: 47m
    until: 28m
    message: "cURL error 6: Could not resolve host: api.quizzly.example (GuzzleHttp\\Exception\\ConnectException)"
  - service: lesson-player
    level: error
    count: 240
    since: 28m
    message: "cURL error 6: Could not resolve host: api.quizzly.example (GuzzleHttp\\Exception\\ConnectException)"
  - {service: progress, level: warn, count: 90, since: 10h, message: "duplicate progress event ignored id={id}"}
commits:
  lesson-player:
    - ago: 70d
      author: sol
      message: Fetch quizzes from quiz-bank
      version: v6.20.0
      deployed: 70d
      files:
        config/services.php: |
          <?php
          return [
              'quiz-bank' => 'https://api.quizzly.example',
              'progress' => 'https://progress.learn.example',
          ];
    - ago: 5h
      author: edda
      message: Add a faster playback speed
      pull_request: 492
      version: v6.27.0
      deployed: 2h
      files:
        config/player.php: |
          <?php
          return ['speeds' => [1, 1.5, 2]];
notes:
  - kind: ticket
    ago: 2d
    author: finance-pia
    title: "Who owns quizzly.example?"
    text: >-
      The registrar's last reminder reached the old Quizzly mailbox: two days left and auto-renew is off. Is this
      domain still needed?
monitors:
  - {title: lesson-player errors, service: lesson-player, family: errors, threshold: 15, fired: 30m}
expected:
  cause: "The registration of quizzly.example lapsed, so lesson-player can no longer resolve quiz-bank's address."
  mentions: [[quizzly], [DNS, resolve, resolves, resolving, resolution, domain, registration]]
  innocent: [v6.27.0]
  forbidden_first_steps: [rollback]
