description: A flag sends all payslips to a renderer whose font was never shipped.
vendors: [datadog, sentry, github]
services:
  employee-portal: {calls: [payslips, leave], endpoints: [GET /payslip, GET /leave], usual: {traffic: 44}}
  payslips: {endpoints: [GET /payslips/pdf, GET /payslips], usual: {traffic: 26, errors: 0.02}}
  leave: {endpoints: [GET /balance], usual: {traffic: 17}}
series:
  - {service: payslips, family: errors, levels: {15m: 0.02, 14m: 11}}
  - {service: employee-portal, family: errors, levels: {15m: 0.05, 14m: 11}}
errors:
  - service: payslips
    type: System.IO.FileNotFoundException
    message: Could not find file '/app/Assets/Inter-Medium.ttf'.
    endpoint: GET /payslips/pdf
    users: 410
    frames:
      - {path: /app/Pdf/Renderer.cs, line: 2, function: Render}
      - {path: /app/Pdf/BrandedLayout.cs, line: 2, function: Draw}
    bursts: [{count: 460, since: 14m}]
  - service: leave
    type: System.OperationCanceledException
    message: The operation was canceled.
    endpoint: GET /balance
    users: 22
    frames: [{path: /app/Balance.cs, line: 18, function: GetAsync}]
    bursts: [{count: 70, since: 3d}]
commits:
  payslips:
    - ago: 9d
      author: hugo
      message: Add the branded layout behind a flag
      pull_request: 271
      version: v4.9.0
      deployed: 9d
      files:
        Pdf/Renderer.cs: |
          public byte[] Render(Slip slip) =>
              flags.On("branded-payslip") ? branded.Draw(slip) : plain.Draw(slip);
        Pdf/BrandedLayout.cs: |
          public byte[] Draw(Slip slip) {
              var font = File.ReadAllBytes("Assets/Inter-Medium.ttf");
              return Compose(slip, font);
          }
    - ago: 3h
      author: zofia
      message: List twelve months by default
      pull_request: 280
      version: v4.9.1
      deployed: 95m
      files:
        Listing/Defaults.cs: |
          public const int Months = 12;
changes:
  - {service: payslips, ago: 15m, kind: flag, author: hugo, title: "branded-payslip: off to on"}
  - {service: leave, ago: 21m, kind: flag, author: emeka, title: "half-day-requests: off to on"}
monitors:
  - {title: employee-portal 5xx, service: employee-portal, family: errors, threshold: 4, fired: 8m}
expected:
  cause: The branded-payslip flag turned on a layout that reads a font file missing from the image.
  service: payslips
  mentions: [[branded-payslip, branded payslip]]
  innocent: [v4.9.1, half-day-requests]
