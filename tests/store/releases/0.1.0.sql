BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE alerts (
	position INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	investigation_id TEXT, 
	received_at DATETIME NOT NULL, 
	reason TEXT NOT NULL, 
	alert TEXT, 
	place TEXT, 
	PRIMARY KEY (position), 
	FOREIGN KEY(investigation_id) REFERENCES investigations (id) ON DELETE CASCADE, 
	UNIQUE ("key")
);
INSERT INTO "alerts" VALUES(1,'C000000001:1798895443.883998:firing:critical','921ff913fc','2027-01-02 13:10:43.883998','new','{"title":"hello-service error count is high","time":"2027-01-02T13:10:43.883998Z","status":"firing","sender":"datadog","severity":"critical","service":"hello-service","environment":"prod","labels":{"triggered":"hello-service error count is high","sum":"trace.http.request.errors","env":"prod","service":"hello-service","metric_value":"8","tags":"env:prod, service:hello-service","notified":"@slack-alerts"},"text":"Triggered: hello-service error count is high\nhello-service returned 9 errors in the last 5 minutes.\n@slack-alerts\n\n`sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5`\n\nMetric value: 8\nTags: env:prod, service:hello-service\nNotified: @slack-alerts","url":"https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433","links":["https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433"],"query":"sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5","rule":"datadog:42957093","group":""}','{"channel":"C000000001","ts":"1798895443.883998","thread_ts":"1798895443.883998","private":false,"user":null,"team":null}');
INSERT INTO "alerts" VALUES(2,'C000000001:1798895448.670750:firing:critical','921ff913fc','2027-01-02 13:10:48.670750','repeat','{"title":"hello-service error count is high","time":"2027-01-02T13:10:48.670750Z","status":"firing","sender":"datadog","severity":"critical","service":"hello-service","environment":"prod","labels":{"triggered":"hello-service error count is high","sum":"trace.http.request.errors","env":"prod","service":"hello-service","metric_value":"8","tags":"env:prod, service:hello-service","notified":"@slack-alerts"},"text":"Triggered: hello-service error count is high\nhello-service returned 9 errors in the last 5 minutes.\n@slack-alerts\n\n`sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5`\n\nMetric value: 8\nTags: env:prod, service:hello-service\nNotified: @slack-alerts","url":"https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433","links":["https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433"],"query":"sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5","rule":"datadog:42957093","group":""}','{"channel":"C000000001","ts":"1798895448.670750","thread_ts":"1798895448.670750","private":false,"user":null,"team":null}');
CREATE TABLE conversations (
	run_id TEXT NOT NULL, 
	messages BLOB NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "conversations" VALUES('921ff913fc4e6601119d',X'7B7D');
CREATE TABLE episodes (
	id TEXT NOT NULL, 
	investigation_id TEXT NOT NULL, 
	scope TEXT NOT NULL, 
	rule TEXT NOT NULL, 
	service TEXT, 
	thread TEXT, 
	seen_at DATETIME NOT NULL, 
	episode TEXT NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(investigation_id) REFERENCES investigations (id) ON DELETE CASCADE
);
INSERT INTO "episodes" VALUES('921ff913fc4e6601119d','921ff913fc','public','datadog:42957093','hello-service','C000000001:1798895443.883998','2027-01-02 13:10:48.670750','{"id":"921ff913fc4e6601119d","investigation_id":"921ff913fc","first":{"alert":{"title":"hello-service error count is high","time":"2027-01-02T13:10:43.883998Z","status":"firing","sender":"datadog","severity":"critical","service":"hello-service","environment":"prod","labels":{},"text":"","url":"https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433","links":[],"query":null,"rule":"datadog:42957093","group":""},"time":"2027-01-02T13:10:43.883998Z","scope":"public","post":{"channel":"C000000001","ts":"1798895443.883998","thread_ts":"1798895443.883998","private":false,"user":null,"team":null}},"joined_at":"2027-01-02T13:10:43.883998Z","seen_at":"2027-01-02T13:10:48.670750Z","look":"921ff913fc4e6601119d","looked_at":"2027-01-02T13:10:43.883998Z","severity":"critical","firing_since":"2027-01-02T13:10:43.883998Z","repeats":1,"flaps":0}');
CREATE TABLE evidence (
	investigation_id TEXT NOT NULL, 
	number INTEGER NOT NULL, 
	call_id TEXT, 
	"query" TEXT NOT NULL, 
	purpose TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	report TEXT NOT NULL, 
	rows BLOB, 
	PRIMARY KEY (investigation_id, number), 
	FOREIGN KEY(investigation_id) REFERENCES investigations (id) ON DELETE CASCADE, 
	CONSTRAINT evidence_call UNIQUE (investigation_id, call_id)
);
INSERT INTO "evidence" VALUES('921ff913fc',1,'921ff913fc4e6601119d:0:c9546a2beb6105f4','SELECT time, service, environment, id, title, status, resolved_at, severity, query, source, url FROM sre.alerts WHERE (environment IN (''production'', ''prod'', ''prd'') OR environment IS NULL)','Alerts','2027-01-02 13:10:44.805190','{"outcome":"ok","row_count":1,"notes":[],"gaps":[],"error":null,"origins":[{"name":"datadog","label":"Datadog"}],"api_calls":1,"seconds":0.08561964199998329}',X'FFFFFFFF580200001000000000000A000C000600050008000A000000000104000C000000080008000000040008000000040000000B000000E4010000A4010000740100004C01000020010000F4000000B400000084000000580000002C0000000400000058FEFFFF00000105100000001400000004000000000000000300000075726C0080FEFFFF7CFEFFFF000001051000000018000000040000000000000006000000736F757263650000A8FEFFFFA4FEFFFF0000010510000000180000000400000000000000050000007175657279000000D0FEFFFFCCFEFFFF00000105100000001C000000040000000000000008000000736576657269747900000000FCFEFFFFF8FEFFFF0000010A100000001C00000004000000000000000B0000007265736F6C7665645F617400ECFEFFFF0000020004000000030000005554430034FFFFFF000001051000000018000000040000000000000006000000737461747573000060FFFFFF5CFFFFFF0000010510000000180000000400000000000000050000007469746C6500000088FFFFFF84FFFFFF00000105100000001400000004000000000000000200000069640000ACFFFFFFA8FFFFFF00000105100000001C00000004000000000000000B000000656E7669726F6E6D656E7400D8FFFFFFD4FFFFFF00000105100000001C00000004000000000000000700000073657276696365000400040004000000100014000800060007000C0000001000100000000000010A100000002000000004000000000000000400000074696D650000000008000C0006000800080000000000020004000000030000005554430000000000FFFFFFFF1003000014000000000000000C0018000600050008000C000C000000000304001C0000000003000000000000000000000C001E001000040008000C000C000000200200002400000018000000010000000000000000000000000006000800070006000000000000011F0000000000000000000000000000000000000000000000000000001900000000000000200000000000000000000000000000002000000000000000190000000000000040000000000000001E000000000000006000000000000000000000000000000060000000000000001900000000000000800000000000000015000000000000009800000000000000000000000000000098000000000000001900000000000000B8000000000000001900000000000000D8000000000000000000000000000000D8000000000000001900000000000000F80000000000000032000000000000003001000000000000000000000000000030010000000000001900000000000000500100000000000017000000000000006801000000000000120000000000000080010000000000001900000000000000A0010000000000000000000000000000A0010000000000001900000000000000C0010000000000001900000000000000E0010000000000000000000000000000E001000000000000190000000000000000020000000000006200000000000000680200000000000000000000000000006802000000000000190000000000000088020000000000001800000000000000A0020000000000000000000000000000A0020000000000001900000000000000C0020000000000003C00000000000000000000000B0000000100000000000000000000000000000001000000000000000000000000000000010000000000000000000000000000000100000000000000000000000000000001000000000000000000000000000000010000000000000000000000000000000100000000000000010000000000000001000000000000000000000000000000010000000000000000000000000000000100000000000000000000000000000001000000000000000000000000000000080000000000000028B52FFD200841000040A445FB1564060000000000000000080000000000000028B52FFD2008410000000000000D000000000000000000000D0000000000000028B52FFD200D69000068656C6C6F2D736572766963650000080000000000000028B52FFD2008410000000000000400000000000000000000040000000000000028B52FFD200421000070726F64000000080000000000000028B52FFD2008410000000000000800000000000000000000080000000000000028B52FFD2008410000343239353730393300000000000000080000000000000028B52FFD2008410000000000002100000000000000000000210000000000000028B52FFD202109010068656C6C6F2D73657276696365206572726F7220636F756E742069732068696768000000000000080000000000000028B52FFD2008410000000000000600000000000000000000060000000000000028B52FFD2006310000666972696E6700010000000000000028B52FFD2001090000FE000000000000080000000000000028B52FFD2008410000000000000000000000000000000000080000000000000028B52FFD2008410000000000000800000000000000000000080000000000000028B52FFD2008410000637269746963616C00000000000000080000000000000028B52FFD2008410000000000005900000000000000000000590000000000000028B52FFD20598D02002205121780276EBABDECEEF8E5F830692406FAE0EEDF98F28DA85C66084621DC3AD359748740AE75854F8442BF80412A8145BB6135557FBCEFC2F50866754F4819592F16660E2F5A84F50601004264330A000000000000080000000000000028B52FFD2008410000000000000700000000000000000000070000000000000028B52FFD200739000064617461646F67080000000000000028B52FFD2008410000000000002B000000000000000000002B0000000000000028B52FFD202B59010068747470733A2F2F6170702E64617461646F6768712E636F6D2F6D6F6E69746F72732F343239353730393300000000FFFFFFFF00000000');
INSERT INTO "evidence" VALUES('921ff913fc',2,'921ff913fc4e6601119d:0:57116f9d4f3f5e5c','SELECT caller, callee, environment FROM sre.dependencies WHERE (environment IN (''production'', ''prod'', ''prd'') OR environment IS NULL)','Who calls whom','2027-01-02 13:10:44.814594','{"outcome":"ok","row_count":2,"notes":[],"gaps":[],"error":null,"origins":[{"name":"datadog","label":"Datadog"}],"api_calls":1,"seconds":0.10624352500008172}',X'FFFFFFFFD00000001000000000000A000C000600050008000A000000000104000C0000000800080000000400080000000400000003000000700000003400000004000000ACFFFFFF00000105100000001C00000004000000000000000B000000656E7669726F6E6D656E7400A0FFFFFFD8FFFFFF00000105100000001800000004000000000000000600000063616C6C65650000C8FFFFFF100014000800060007000C00000010001000000000000105100000001C00000004000000000000000600000063616C6C65720000040004000400000000000000FFFFFFFF3001000014000000000000000C0018000600050008000C000C000000000304001C000000E000000000000000000000000C001E001000040008000C000C000000C0000000240000001800000002000000000000000000000000000600080007000600000000000001090000000000000000000000000000000000000000000000000000001D00000000000000200000000000000029000000000000005000000000000000000000000000000050000000000000001D0000000000000070000000000000002D00000000000000A0000000000000000000000000000000A0000000000000001D00000000000000C000000000000000190000000000000000000000030000000200000000000000000000000000000002000000000000000000000000000000020000000000000000000000000000000C0000000000000028B52FFD200C610000000000000C00000018000000000000180000000000000028B52FFD2018C100007765622D66726F6E74656E647765622D66726F6E74656E64000000000000000C0000000000000028B52FFD200C610000000000000D0000001C0000000000001C0000000000000028B52FFD201CE1000068656C6C6F2D7365727669636570726F66696C652D736572766963650000000C0000000000000028B52FFD200C610000000000000400000008000000000000080000000000000028B52FFD200841000070726F6470726F6400000000000000FFFFFFFF00000000');
CREATE TABLE investigations (
	id TEXT NOT NULL, 
	title TEXT NOT NULL, 
	opened_at DATETIME NOT NULL, 
	scope TEXT NOT NULL, 
	service TEXT, 
	environment TEXT, 
	rule TEXT, 
	place TEXT, 
	url TEXT, 
	muted_until DATETIME, 
	PRIMARY KEY (id)
);
INSERT INTO "investigations" VALUES('921ff913fc','hello-service error count is high','2027-01-02 13:10:43.907883','public','hello-service','prod','hello-service error count is high','{"channel":"C000000001","ts":"1798895443.883998","thread_ts":"1798895443.883998","private":false,"user":null,"team":null}','https://acme.slack.com/archives/C000000001/p1798895443883998',NULL);
CREATE TABLE marks (
	"key" TEXT NOT NULL, 
	value TEXT NOT NULL, 
	PRIMARY KEY ("key")
);
INSERT INTO "marks" VALUES('slack:watched:C000000001','1798895443.863934');
INSERT INTO "marks" VALUES('slack:chart:921ff913fc','posted');
CREATE TABLE posts (
	run_id TEXT NOT NULL, 
	slot TEXT NOT NULL, 
	channel TEXT NOT NULL, 
	ts TEXT NOT NULL, 
	PRIMARY KEY (run_id, slot), 
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "posts" VALUES('921ff913fc4e6601119d','0','C000000001','1798895444.676242');
INSERT INTO "posts" VALUES('921ff913fc4e6601119d','1','C000000001','1798895448.336638');
INSERT INTO "posts" VALUES('ad102f47e33959842efa','0','C000000001','1798895448.761123');
CREATE TABLE replicas (
	id TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE TABLE runs (
	position INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	investigation_id TEXT NOT NULL, 
	kind TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	place TEXT, 
	alert TEXT, 
	text TEXT NOT NULL, 
	status TEXT NOT NULL, 
	points_to TEXT, 
	in_terminal BOOLEAN NOT NULL, 
	briefed BOOLEAN NOT NULL, 
	attempts INTEGER NOT NULL, 
	stopped_by TEXT, 
	finished_at DATETIME, 
	cause TEXT, 
	decision TEXT, 
	verdict TEXT, 
	PRIMARY KEY (position), 
	FOREIGN KEY(investigation_id) REFERENCES investigations (id) ON DELETE CASCADE, 
	UNIQUE (id)
);
INSERT INTO "runs" VALUES(1,'921ff913fc4e6601119d','921ff913fc','alert','2027-01-02 13:10:43.907883','{"channel":"C000000001","ts":"1798895443.883998","thread_ts":"1798895443.883998","private":false,"user":null,"team":null}','{"title":"hello-service error count is high","time":"2027-01-02T13:10:43.883998Z","status":"firing","sender":"datadog","severity":"critical","service":"hello-service","environment":"prod","labels":{"triggered":"hello-service error count is high","sum":"trace.http.request.errors","env":"prod","service":"hello-service","metric_value":"8","tags":"env:prod, service:hello-service","notified":"@slack-alerts"},"text":"Triggered: hello-service error count is high\nhello-service returned 9 errors in the last 5 minutes.\n@slack-alerts\n\n`sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5`\n\nMetric value: 8\nTags: env:prod, service:hello-service\nNotified: @slack-alerts","url":"https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433","links":["https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433"],"query":"sum(last_5m):sum:trace.http.request.errors{env:prod,service:hello-service}.as_count() > 5","rule":"datadog:42957093","group":""}','','done',NULL,0,1,1,NULL,'2027-01-02 13:10:48.626596','A fault in the service itself.','{"approved":true,"user":"U000000004","time":"2027-01-02T13:10:48.615278Z"}','{"right":true,"user":"U000000004","time":"2027-01-02T13:10:48.655241Z","cause":"","hint":""}');
INSERT INTO "runs" VALUES(2,'ad102f47e33959842efa','921ff913fc','notice','2027-01-02 13:10:48.672895','{"channel":"C000000001","ts":"1798895448.670750","thread_ts":"1798895448.670750","private":false,"user":null,"team":null}',NULL,'The same alert has been firing since 13:10 UTC.','done','921ff913fc4e6601119d',0,0,1,NULL,'2027-01-02 13:10:48.771357',NULL,NULL,NULL);
CREATE TABLE spend (
	run_id TEXT NOT NULL, 
	call TEXT NOT NULL, 
	investigation_id TEXT NOT NULL, 
	time DATETIME NOT NULL, 
	model TEXT NOT NULL, 
	for_people BOOLEAN NOT NULL, 
	input_tokens INTEGER NOT NULL, 
	cached_tokens INTEGER NOT NULL, 
	output_tokens INTEGER NOT NULL, 
	cost DOUBLE NOT NULL, 
	PRIMARY KEY (run_id, call)
);
INSERT INTO "spend" VALUES('921ff913fc4e6601119d','1','921ff913fc','2027-01-02 13:10:47.423789','anthropic:claude-opus-5-6',0,3371,0,25,0.013984);
INSERT INTO "spend" VALUES('921ff913fc4e6601119d','2','921ff913fc','2027-01-02 13:10:48.446805','anthropic:claude-opus-5-6',0,3478,0,171,0.017332);
CREATE TABLE states (
	run_id TEXT NOT NULL, 
	state TEXT NOT NULL, 
	PRIMARY KEY (run_id), 
	FOREIGN KEY(run_id) REFERENCES runs (id) ON DELETE CASCADE
);
INSERT INTO "states" VALUES('921ff913fc4e6601119d','{"title": "hello-service error count is high", "queries": [{"call_id": "921ff913fc4e6601119d:0:57116f9d4f3f5e5c", "sql": "SELECT caller, callee, environment FROM sre.dependencies WHERE (environment IN (''production'', ''prod'', ''prd'') OR environment IS NULL)", "purpose": "Who calls whom", "number": 2, "report": {"outcome": "ok", "row_count": 2, "notes": [], "gaps": [], "error": null, "origins": [{"name": "datadog", "label": "Datadog"}], "api_calls": 1, "seconds": 0.10624352500008172}}, {"call_id": "921ff913fc4e6601119d:0:c9546a2beb6105f4", "sql": "SELECT time, service, environment, id, title, status, resolved_at, severity, query, source, url FROM sre.alerts WHERE (environment IN (''production'', ''prod'', ''prd'') OR environment IS NULL)", "purpose": "Alerts", "number": 1, "report": {"outcome": "ok", "row_count": 1, "notes": [], "gaps": [], "error": null, "origins": [{"name": "datadog", "label": "Datadog"}], "api_calls": 1, "seconds": 0.08561964199998329}}], "brief": {"title": "hello-service error count is high", "time": "2027-01-02T13:10:43.907883Z", "alert_time": "2027-01-02T13:10:43.883998Z", "service": "hello-service", "environment": "prod", "assumed_environment": null, "onset": "2027-01-02T13:05:33.295000Z", "symptom": {"text": "Error rate is 0.027/s, up from 0.003/s", "cites": [6], "unverified": [], "partial": false}, "suspects": [{"service": "hello-service", "kind": "code", "title": "`AttributeError` at `hello/main.py:21`, after deploy `v1.4.0`", "score": 1.6020808385642522, "confidence": "high", "reasons": [{"text": "Ongoing error: `AttributeError: ''NoneType'' object has no attribute ''upper''`, 22 events in the last 60 min, 539 events since 31 Dec 14:13", "cites": [8], "unverified": [], "partial": false}, {"text": "Deploy `v1.4.0` by dev-bo at 31 Dec 13:10. It changed the failing file, `hello/main.py`", "cites": [12, 13], "unverified": [], "partial": false}], "stands_out": true, "victim_of": null, "change": {"time": "2026-12-31T13:10:33Z", "service": "hello-service", "kind": "deploy", "name": "deploy `v1.4.0`", "title": "Greet people in their own language (#42)", "author": "dev-bo", "ref": "v1.4.0", "url": "https://app.datadoghq.com/event/event?id=8700001798722633000", "risk": "high", "reasons": ["63 min before it began", "it changed the failing file, `hello/main.py`"], "cites": [12, 13]}, "code": {"text": "return {\"message\": f\"{greeting.upper()}, {name}!\"}", "cites": [10], "unverified": [], "partial": false, "path": "hello/main.py", "line": 21}, "steps": [{"text": "Fix `hello/main.py:21` and deploy.", "cites": [10], "unverified": [], "partial": false, "command": null, "danger": null}], "durable": [{"text": "Add a test with the input that fails.", "cites": [], "unverified": [], "partial": false, "command": null, "danger": null}, {"text": "Release to a small share of traffic first, and roll back automatically when it fails.", "cites": [], "unverified": [], "partial": false, "command": null, "danger": null}], "checks": []}, {"service": "web-frontend", "kind": "unknown", "title": "nothing unusual", "score": 0.0007212015249494401, "confidence": "low", "reasons": [], "stands_out": false, "victim_of": null, "change": null, "code": null, "steps": [], "durable": [], "checks": []}], "changes": [{"time": "2026-12-31T13:10:33Z", "service": "hello-service", "kind": "deploy", "name": "deploy `v1.4.0`", "title": "Greet people in their own language (#42)", "author": "dev-bo", "ref": "v1.4.0", "url": "https://app.datadoghq.com/event/event?id=8700001798722633000", "risk": "high", "reasons": ["63 min before it began", "it changed the failing file, `hello/main.py`"], "cites": [12, 13]}], "other_changes": {"text": "3 commits merged, with no deploy seen", "cites": [3], "unverified": [], "partial": false}, "timeline": [{"text": "Deploy `v1.4.0`: Greet people in their own language (#42)", "cites": [12], "unverified": [], "partial": false, "time": "2026-12-31T13:10:33Z", "kind": "change", "service": "hello-service"}, {"text": "First `AttributeError: ''NoneType'' object has no attribute ''upper''`", "cites": [8], "unverified": [], "partial": false, "time": "2026-12-31T14:13:05Z", "kind": "error", "service": "hello-service"}], "impact": {"services": {"text": "hello-service", "cites": [8], "unverified": [], "partial": false}, "endpoints": {"text": "`GET /greet`", "cites": [8], "unverified": [], "partial": false}, "users": {"text": "At least 22 users hit the error.", "cites": [8], "unverified": [], "partial": false}}, "notes": [], "curves": [{"service": "hello-service", "metric": "error rate", "unit": "/s", "alerting": true, "times": [1798893360, 1798893480, 1798893600], "values": [0.003756, 0.002682, 0.002555]}], "edges": [["web-frontend", "hello-service"]], "links": {"records": {"v1.4.0": "https://github.com/acme/hello-service/commit/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd", "ddc0357": "https://github.com/acme/hello-service/commit/ddc0357bbe3835f50f744b6eb3c2076476d40263", "4de7a9d": "https://github.com/acme/web-frontend/commit/4de7a9d75f3a27044ae205e0c714c98556bdd905", "51aba12": "https://github.com/acme/hello-service/commit/51aba12c6309ec502130f28447a5cc099d594bf2", "034005b": "https://github.com/acme/hello-service/commit/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd", "AttributeError: ''NoneType'' object has no attribute ''upper''": "https://acme.sentry.io/issues/6080821743/", "hello/main.py:21": "https://github.com/acme/hello-service/blob/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd/hello/main.py#L21"}, "sources": [{"source": "Datadog", "title": "hello-service error count is high", "url": "https://app.datadoghq.com/monitors/42957093"}, {"source": "GitHub", "title": "hello-service deploy v1.4.0", "url": "https://github.com/acme/hello-service/commit/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd"}, {"source": "Sentry", "title": "AttributeError: ''NoneType'' object has no attribute ''upper''", "url": "https://acme.sentry.io/issues/6080821743/"}, {"source": "GitHub", "title": "hello/main.py:21", "url": "https://github.com/acme/hello-service/blob/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd/hello/main.py#L21"}, {"source": "Datadog", "title": "hello-service log", "url": "https://app.datadoghq.com/logs?query=service%3A%22hello-service%22&from_ts=1798894985342&to_ts=1798895585342&live=false&event=AQAAAY0000000c13"}]}, "checked": ["alerts", "changes", "code", "dependencies", "diffs", "discussions", "errors", "history", "logs", "metrics"], "not_checked": []}, "attempt": 1, "answer": {"body": {"summary": {"text": "The service is failing some requests.", "cites": [14], "unverified": [], "partial": false}, "evidence": [{"text": "The errors began shortly before the alert.", "cites": [14], "unverified": [], "partial": false, "table": null}], "likely_cause": {"inconclusive": false, "hypotheses": [{"text": "A fault in the service itself.", "cites": [14], "unverified": [], "partial": false, "confidence": "medium"}, {"text": "A fault in something it depends on.", "cites": [], "unverified": [], "partial": false, "confidence": "low"}], "disproof": {"text": "Nothing else moved first.", "cites": [14], "unverified": [], "partial": false}, "code": null}, "blast_radius": {"services": {"text": "Only the alerting service.", "cites": [14], "unverified": [], "partial": false}, "endpoints": {"text": "Unknown: the rows name none.", "cites": [], "unverified": [], "partial": false}, "users": {"text": "Unknown: the rows carry no user ids.", "cites": [], "unverified": [], "partial": false}}, "what_changed": [], "mitigation": {"immediate": [{"text": "Page the owner of the service.", "cites": [], "unverified": [], "partial": false, "command": null, "danger": null}], "durable": [{"text": "Add a test for the failing path.", "cites": [], "unverified": [], "partial": false, "command": null, "danger": null}], "next_checks": []}}, "links": {"records": {"v1.4.0": "https://github.com/acme/hello-service/commit/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd", "ddc0357": "https://github.com/acme/hello-service/commit/ddc0357bbe3835f50f744b6eb3c2076476d40263", "4de7a9d": "https://github.com/acme/web-frontend/commit/4de7a9d75f3a27044ae205e0c714c98556bdd905", "51aba12": "https://github.com/acme/hello-service/commit/51aba12c6309ec502130f28447a5cc099d594bf2", "034005b": "https://github.com/acme/hello-service/commit/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd", "AttributeError: ''NoneType'' object has no attribute ''upper''": "https://acme.sentry.io/issues/6080821743/", "hello/main.py:21": "https://github.com/acme/hello-service/blob/034005b45cc1721f8ca1c4ac0e137ad60e9f67bd/hello/main.py#L21"}, "sources": [{"source": "Datadog", "title": "hello-service error count is high", "url": "https://app.datadoghq.com/monitors/42957093?from_ts=1798894533000&to_ts=1798895733000&link_source=monitor_notif&link_monitor_id=42957093&link_event_ts=1798895433"}]}, "not_checked": [], "caveats": [], "usage": {"model": "anthropic:claude-opus-5-6", "turns": 2, "queries": 14, "seconds": 4.65233, "input_tokens": 6849, "cached_tokens": 0, "output_tokens": 196, "cost": 0.031316}}, "finished": true}');
CREATE TABLE threads (
	channel TEXT NOT NULL, 
	ts TEXT NOT NULL, 
	investigation_id TEXT NOT NULL, 
	PRIMARY KEY (channel, ts), 
	FOREIGN KEY(investigation_id) REFERENCES investigations (id) ON DELETE CASCADE
);
INSERT INTO "threads" VALUES('C000000001','1798895443.883998','921ff913fc');
INSERT INTO "threads" VALUES('C000000001','1798895448.670750','921ff913fc');
CREATE INDEX ix_investigations_opened_at ON investigations (opened_at);
CREATE INDEX ix_spend_investigation_id ON spend (investigation_id);
CREATE INDEX ix_spend_time ON spend (time);
CREATE INDEX ix_alerts_investigation_id ON alerts (investigation_id);
CREATE INDEX ix_alerts_received_at ON alerts (received_at);
CREATE INDEX ix_episodes_investigation_id ON episodes (investigation_id);
CREATE INDEX ix_episodes_rule ON episodes (rule);
CREATE INDEX ix_episodes_service ON episodes (service);
CREATE INDEX ix_episodes_thread ON episodes (thread);
CREATE INDEX ix_evidence_time ON evidence (time);
CREATE INDEX ix_runs_investigation_id ON runs (investigation_id);
CREATE INDEX ix_runs_status ON runs (status);
CREATE INDEX ix_threads_investigation_id ON threads (investigation_id);
COMMIT;
