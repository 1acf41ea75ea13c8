description: A larger model is promoted and its GPUs cannot keep up.
vendors: [prometheus, alertmanager, loki, grafana, github, tempo]
services:
  comments: {calls: [moderation], endpoints: [POST /comments], usual: {traffic: 140, latency: 0.2}}
  moderation: {calls: [triton], endpoints: [POST /score], usual: {traffic: 140, latency: 0.12}}
  triton: {quiet: true, usual: {traffic: 140, latency: 0.05, saturation: 0.45, memory: 3000000000}}
series:
  - {service: triton, family: saturation, levels: {27m: 0.45, 25m: 1}}
  - {service: triton, family: memory, levels: {28m: 3000000000, 26m: 11000000000}}
  - {service: triton, family: latency, levels: {26m: 0.05, 21m: 3.8}}
  - {service: moderation, family: latency, levels: {26m: 0.12, 21m: 3}}
  - {service: moderation, family: errors, levels: {23m: 0, 20m: 57}}
  - {service: comments, family: latency, levels: {26m: 0.2, 21m: 3.1}}
logs:
  - service: triton
    level: info
    count: 2
    since: 28m
    until: 26m
    message: "model_lifecycle.cc:835] successfully loaded 'toxicity' version 12 (xlm-roberta-large)"
  - service: triton
    level: info
    count: 1
    since: 26m
    until: 25m
    message: "model_lifecycle.cc:620] successfully unloaded 'toxicity' version 11 (distilbert-multilingual)"
  - service: moderation
    level: error
    count: 230
    since: 23m
    message: "tritonclient.utils.InferenceServerException: [StatusCode.DEADLINE_EXCEEDED] Deadline Exceeded"
spans:
  - service: comments
    count: 25
    since: 20m
    resource: POST /comments
    seconds: 2.9
    children:
      - resource: POST /score
        seconds: 2.85
        service: moderation
        children:
          - {resource: toxicity queue, seconds: 2.6, service: triton}
          - {resource: toxicity compute, seconds: 0.21, service: triton}
changes:
  - service: triton
    ago: 28m
    kind: config
    author: yusra
    title: "Model registry: toxicity production alias from version 11 to version 12"
  - {service: comments, ago: 22m, kind: flag, author: benno, title: "reply-previews: on"}
monitors:
  - {title: PostingIsSlow, service: comments, family: latency, threshold: 1.5, fired: 17m, sender: alertmanager}
expected:
  cause: Version 12 of the toxicity model is far heavier and saturates triton's GPUs.
  service: triton
  mentions: [[version 12, v12, toxicity, xlm-roberta, model]]
  innocent: [reply-previews]
