# Made up and model-labelled, in the form of senders.yaml.
a second database joins a group:
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] PostgresReplicationLag (pg-orders-1:9187 postgres warning)", body: "Replica pg-orders-1 is 340s behind", is: new}
  - {by: Alertmanager, bar: danger, title: "[FIRING:2] PostgresReplicationLag (postgres warning)", body: "Replica pg-orders-1 is 410s behind\nReplica pg-users-1 is 95s behind", is: [new, worse]}
  - {by: Alertmanager, bar: danger, title: "[FIRING:2] PostgresReplicationLag (postgres warning)", body: "Replica pg-orders-1 is 470s behind\nReplica pg-users-1 is 150s behind", is: repeat}
one member leaves a group as another joins:
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] CertificateExpiring", body: "The certificate of shop.example.com expires in 2 days", is: new}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] CertificateExpiring", body: "The certificate of pay.example.com expires in 1 day", is: [new, worse]}
staging in a host's name:
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] HighErrorRate wallet (stg-web-1:8080 critical)", is: new}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] HighErrorRate wallet (web-1:8080 critical)", is: new}
staging in a title:
  - {bar: danger, title: "basket 5xx rate high in staging", fields: {Service: basket}, is: new}
  - {bar: danger, title: "basket latency high", fields: {Service: basket}, is: new}
sentry, one issue in two environments:
  - {by: Sentry, text: "[wallet] KeyError: 'iban'", blocks: ["<https://acme.sentry.io/issues/900/?referrer=slack&environment=staging|*KeyError*>"], is: new}
  - {by: Sentry, text: "[wallet] KeyError: 'iban'", blocks: ["<https://acme.sentry.io/issues/900/?referrer=slack&environment=production|*KeyError*>"], is: new}
cloudwatch, one alarm in two accounts:
  - {by: Amazon Q, bar: danger, title: "CloudWatch Alarm | orders-dlq-depth | eu-west-1 | Account: 111122223333", is: new}
  - {by: Amazon Q, bar: danger, title: "CloudWatch Alarm | orders-dlq-depth | eu-west-1 | Account: 444455556666", is: new}
one check in two projects:
  - {bar: danger, title: "Quota nearly used", fields: {Project: shop-eu}, is: new}
  - {bar: danger, title: "Quota nearly used", fields: {Project: shop-us}, is: new}
one service in two regions:
  - {bar: danger, title: "Error rate high", fields: {Service: billing, Region: eu-west-1}, is: new}
  - {bar: danger, title: "Error rate high", fields: {Service: billing, Region: us-east-1}, is: [new, worse, related, sibling]}
a service with its team in brackets:
  - {bar: danger, title: "Error budget burning", fields: {Service: "billing (payments team)"}, is: new, about: billing}
pagerduty, two incidents with one title:
  - {by: PagerDuty, bar: danger, title: "Triggered #881: Health check failing", link: "https://acme.pagerduty.com/incidents/Q1AAA", fields: {Service: catalog}, is: new, about: catalog}
  - {by: PagerDuty, bar: danger, title: "Triggered #882: Health check failing", link: "https://acme.pagerduty.com/incidents/Q2BBB", fields: {Service: reviews}, is: new, about: reviews}
  - {by: PagerDuty, bar: warning, title: "Acknowledged #882: Health check failing", link: "https://acme.pagerduty.com/incidents/Q2BBB", fields: {Service: reviews}, is: ignored}
  - {by: PagerDuty, bar: good, title: "Resolved #881: Health check failing", link: "https://acme.pagerduty.com/incidents/Q1AAA", fields: {Service: catalog}, is: recovered}
sentry, messages that read like notices:
  - {by: Sentry, text: "[billing] StripeError: This invoice is already closed", blocks: ["<https://acme.sentry.io/issues/901/|*StripeError*>"], is: new}
  - {by: Sentry, text: "[catalog] Deployment completed hook crashed", blocks: ["<https://acme.sentry.io/issues/902/|*Deployment completed hook crashed*>"], is: new}
  - {by: Sentry, text: "[reviews] AMQPError: message already acknowledged by Consumer", blocks: ["<https://acme.sentry.io/issues/903/|*AMQPError*>"], is: new}
other error trackers:
  - {by: Rollbar, bar: "#c00000", title: "#412 New Error: LockError: lease assigned to Worker expired", link: "https://rollbar.com/acme/dispatch/items/412/", is: new}
  - {by: Bugsnag, text: "New error in production from wallet in DigestMailer#weekly_summary", title: "Net::ReadTimeout", link: "https://app.bugsnag.com/acme/wallet/errors/65a", is: new}
  - {by: Honeybadger, text: "[basket/production] ArgumentError: invalid digest length", is: new}
scripts that tell of trouble calmly:
  - {text: "Nightly backup finished, 0 bytes written", is: new}
  - {text: "Export job completed with 14 errors", is: new}
  - {text: "Session cache cleared unexpectedly on cache-2", is: new}
  - {text: "Daily report: signups dropped 80% since yesterday", is: new}
  - {text: "Deploy of catalog v91 rolled back automatically", is: new}
  - {text: "Settlement file for 3 March never arrived", is: new}
  - {text: "Replica promoted to primary on pg-orders", is: new}
  - {text: "Certificate for pay.example.com renewed but nginx reload exited 1", is: new}
  - {text: "Reminder: TLS certificate for api.example.com expires in 2 days", is: new}
  - {text: "Build 4411 on main is broken", is: new}
  - {bar: good, text: "Heartbeat check", body: "invoice-run has not pinged for 2 hours", is: new}
  - {text: "Scheduled maintenance overran and the shop is still offline", is: new}
  - {text: "Degraded: search latency", is: new}
a link called Open:
  - {text: "Disk space on files-1 is back to normal (<https://mon.example.com/c/7|Open>)", is: ignored}
routine posts:
  - {text: "catalog v92 deployed to production by mira", is: ignored}
  - {by: GitHub, text: "Workflow run CI succeeded on main", bar: good, is: ignored}
  - {by: Terraform Cloud, text: "Run applied: 2 added, 1 changed, 0 destroyed", bar: good, is: ignored}
  - {text: "Weekly cost report: $4,210, down 3%", is: ignored}
  - {by: PagerDuty, text: "Mira Koh is now on call for Payments", is: ignored}
  - {by: Datadog, text: "Downtime scheduled on env:staging by Mira", is: ignored}
blocks only:
  - {text: "This content can't be displayed.", header: "Queue refunds is not draining", blocks: ["*Service:* billing\n*Depth:* 18,200"], is: new, titled: Queue refunds, about: billing}
a recovery that keeps its severity:
  - {by: Alertmanager, bar: danger, title: "[CRITICAL] DispatchStalled", body: "service: dispatch", is: new}
  - {by: Alertmanager, bar: good, title: "[CRITICAL] DispatchStalled", body: "service: dispatch", is: recovered}
exporters:
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] ElasticsearchClusterRed", body: "cluster=logs-eu job=elasticsearch-exporter service=elasticsearch-exporter", is: new, about: logs-eu}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] SystemdUnitFailed", body: "job=node-exporter instance=files-1:9100 name=backup.service", is: new, about: files-1}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] SqsOldMessages", body: "job=cloudwatch-exporter queue_name=refunds", is: new, about: refunds}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] SqsOldMessages", body: "job=cloudwatch-exporter queue_name=receipts", is: new, about: receipts}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] CeleryTasksFailing", body: "job=celery-exporter service=celery-exporter queue_name=mail", is: new, about: mail}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] KubeDaemonSetRolloutStuck", body: "job=kube-state-metrics daemonset=fluent-bit namespace=logging", is: new, about: fluent-bit}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] PodsPending", body: "job=kube-state-metrics label_app=reviews namespace=shop", is: new, about: reviews}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] TargetDown", body: "job=catalog namespace=shop", is: new, about: catalog}
  - {by: Alertmanager, bar: danger, title: "[FIRING:1] MongodbReplicationLag", body: "job=mongodb-exporter instance=mongo-carts-2:9216 set=rs0", is: new, about: mongo-carts-2}
