description: A flag widens to everyone and its aggregate query swamps MySQL.
vendors: [datadog, sentry, github]
services:
  course-web:
    calls: [lms-mysql, video-tokens]
    endpoints: ["GET /courses/:id", "GET /lessons/:id"]
    usual: {traffic: 140, latency: 0.35}
  grading: {calls: [lms-mysql], endpoints: [POST /grades], usual: {traffic: 12, latency: 0.15}}
  video-tokens: {endpoints: [POST /token], usual: {traffic: 60}}
  lms-mysql: {quiet: true, usual: {traffic: 1300, latency: 0.008, cpu: 3}}
series:
  - {service: lms-mysql, family: cpu, levels: {27m: 3, 24m: 15.8}}
  - {service: lms-mysql, family: latency, levels: {27m: 0.008, 23m: 4.4}}
  - {service: course-web, family: latency, levels: {27m: 0.35, 23m: 7.5}}
  - {service: grading, family: latency, levels: {26m: 0.15, 22m: 2.9}}
logs:
  - service: lms-mysql
    level: warn
    count: 160
    since: 26m
    message: >-
      # Query_time: 4.{ms} Lock_time: 0.000041 Rows_sent: 10 Rows_examined: 3904{ms} SELECT user_id, SUM(points) s
      FROM attempts GROUP BY user_id ORDER BY s DESC LIMIT 10
spans:
  - service: course-web
    count: 40
    since: 25m
    resource: "GET /courses/:id"
    seconds: 5.3
    children:
      - {resource: "SELECT * FROM courses WHERE id = ?", seconds: 0.3, service: lms-mysql}
      - resource: render courses/_leaderboard.html.erb
        seconds: 4.8
        children:
          - resource: "SELECT user_id, SUM(points) s FROM attempts GROUP BY user_id"
            seconds: 4.7
            service: lms-mysql
commits:
  course-web:
    - ago: 10d
      author: tamsin
      message: "Show top learners beside a course, for staff first"
      pull_request: 2291
      version: r2291
      deployed: 9d
      files:
        app/views/courses/show.html.erb: |
          <%= render 'outline' %>
          <% if Flipper.enabled?(:social_sidebar, current_user) %>
            <%= render 'leaderboard', top: Attempt.top_scorers(10) %>
          <% end %>
  grading:
    - ago: 10d
      author: pell
      message: Email grades
      version: r640
      deployed: 9d
      files:
        app/mailers/grade_mailer.rb: |
          class GradeMailer < ApplicationMailer
            SUBJECT = 'Your grade'
          end
    - ago: 95m
      author: idris
      message: Reword the grade email
      pull_request: 644
      version: r644
      deployed: 35m
      files:
        app/mailers/grade_mailer.rb: |
          class GradeMailer < ApplicationMailer
            SUBJECT = 'Your work has been marked'
          end
changes:
  - service: course-web
    ago: 28m
    kind: flag
    author: tamsin
    title: "social_sidebar: group staff to 100% of actors"
  - {service: course-web, ago: 14m, kind: flag, author: wren, title: "autumn_banner: enabled"}
monitors:
  - {title: grading p99 above 2s, service: grading, family: latency, threshold: 2, fired: 16m}
expected:
  cause: The social_sidebar flag on course-web runs a full-table aggregate on every course page.
  service: course-web
  mentions: [[social_sidebar, social sidebar]]
  innocent: [autumn_banner, r644]
