# An example. The account needs only ONOS's viewer role.
rule_files:
  - alerts.yml

scrape_configs:
  - job_name: bulkhead
    scrape_interval: 15s
    metrics_path: /onos/bulkhead/api/metrics
    basic_auth:
      username: prometheus
      password_file: /etc/prometheus/onos-password
    static_configs:
      - targets: ["onos.example:8181"]
