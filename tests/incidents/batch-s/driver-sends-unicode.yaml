description: "A dependency bump changes a parameter's type, and the index is no longer used."
vendors: [datadog, gitlab]
services:
  parcel-web: {calls: [tracking], endpoints: [GET /track], usual: {traffic: 170, latency: 0.2}}
  tracking: {calls: [scans, eta], endpoints: [GET /parcel], usual: {traffic: 170, latency: 0.15}}
  scans: {calls: [mssql-parcels], endpoints: [GET /scans], usual: {traffic: 170, latency: 0.02}}
  eta: {endpoints: [GET /eta], usual: {traffic: 160, latency: 0.04}}
  sorter-api: {calls: [manifests], endpoints: [POST /sort], usual: {traffic: 90, latency: 0.08}}
  manifests: {calls: [mssql-parcels], endpoints: [GET /manifest], usual: {traffic: 90, latency: 0.03}}
  dock-display: {calls: [sorter-api], endpoints: [GET /lane], usual: {traffic: 12, latency: 0.12}}
  mssql-parcels: {quiet: true, usual: {traffic: 520, latency: 0.004, cpu: 3}}
series:
  - {service: mssql-parcels, family: cpu, levels: {37m: 3, 33m: 31}}
  - {service: mssql-parcels, family: latency, levels: {37m: 0.004, 33m: 2.7}}
  - {service: scans, family: latency, levels: {37m: 0.02, 33m: 3}}
  - {service: tracking, family: latency, levels: {37m: 0.15, 33m: 3.1}}
  - {service: parcel-web, family: latency, levels: {37m: 0.2, 33m: 3.2}}
  - {service: manifests, family: latency, levels: {35m: 0.03, 31m: 0.9}}
  - {service: sorter-api, family: latency, levels: {35m: 0.08, 31m: 1}}
  - {service: dock-display, family: latency, levels: {35m: 0.12, 31m: 1.1}}
spans:
  - service: scans
    count: 40
    since: 3h
    until: 38m
    resource: GET /scans
    seconds: 0.01
    children:
      - service: mssql-parcels
        resource: "(@P0 varchar(8000)) SELECT * FROM scans WHERE barcode = @P0"
        seconds: 0.002
        attributes: {logical_reads: "4"}
  - service: scans
    count: 40
    since: 35m
    resource: GET /scans
    seconds: 2.8
    children:
      - service: mssql-parcels
        resource: "(@P0 nvarchar(4000)) SELECT * FROM scans WHERE barcode = @P0"
        seconds: 2.7
        attributes: {logical_reads: "918000"}
  - service: manifests
    count: 30
    since: 31m
    resource: GET /manifest
    seconds: 0.8
    children:
      - service: mssql-parcels
        resource: "SELECT * FROM manifests WHERE id = @P0"
        seconds: 0.78
        attributes: {wait: SOS_SCHEDULER_YIELD, logical_reads: "3"}
commits:
  scans:
    - ago: 44d
      author: wendel
      message: Release 3.5.8
      version: "3.5.8"
      deployed: 44d
      files:
        gradle/libs.versions.toml: |
          [versions]
          acme-orm = "5.6.15"
          mssql-jdbc = "9.4.1"
    - ago: 119m
      author: depbot
      message: Update the persistence libraries
      pull_request: 2022
      version: "3.5.9"
      deployed: 38m
      files:
        gradle/libs.versions.toml: |
          [versions]
          acme-orm = "6.4.4"
          mssql-jdbc = "12.6.1"
  manifests:
    - ago: 19d
      author: joao
      message: Release 2.20.0
      version: "2.20.0"
      deployed: 19d
      files:
        Manifest.kt: |
          data class Manifest(val id: Long)
    - ago: 192m
      author: ulric
      message: Return the trailer's door
      pull_request: 363
      version: "2.21.0"
      deployed: 58m
      files:
        Manifest.kt: |
          data class Manifest(val id: Long, val door: String?)
monitors:
  - {title: Dock displays are lagging, service: dock-display, family: latency, threshold: 0.8, fired: 25m}
expected:
  cause: "scans 3.5.9 sends barcodes as nvarchar, forcing scans that use up the shared database's CPU."
  service: scans
  mentions: [["3.5.9", nvarchar, "#2022"]]
  innocent: ["2.21.0"]
