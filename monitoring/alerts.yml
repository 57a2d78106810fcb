# Example alerts for Prometheus.
groups:
  - name: bulkhead
    rules:
      - alert: BulkheadUnreachable
        expr: max(up{job="bulkhead"}) == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "No controller answers, so no new connection may be getting through."
      - alert: BulkheadAppDown
        expr: bulkhead_app_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.app }} is active but not running. ONOS's log says why."
      - alert: BulkheadThreadFailed
        expr: increase(bulkhead_thread_failures_total[15m]) > 0
        labels: {severity: warning}
        annotations:
          summary: "A thread died or got stuck, and its app was restarted. ONOS's log says why."
      - alert: BulkheadSwitchDown
        expr: bulkhead_switch_up == 0
        for: 2m
        labels: {severity: critical}
        annotations:
          summary: "{{ $labels.switch }} has lost the controller."
      - alert: BulkheadDoctorProblem
        expr: bulkhead_doctor_problems > 0
        for: 5m
        labels: {severity: critical}
        annotations:
          summary: "The check {{ $labels.check }} fails. bulkhead:doctor says how to fix it."
      - alert: BulkheadAppWarning
        expr: bulkhead_app_warnings > 0
        for: 30m
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.app }} has a warning, which bulkhead:doctor shows."
      - alert: BulkheadHeapFull
        expr: min_over_time(bulkhead_heap_used_bytes[10m]) / bulkhead_heap_limit_bytes > 0.85
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The controller's heap stays nearly full."
      - alert: BulkheadTableNearlyFull
        expr: bulkhead_isolation_rules / bulkhead_isolation_rule_capacity > 0.8
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The table of {{ $labels.switch }} is over 80% full."
      - alert: BulkheadConnectionsRefused
        expr: rate(bulkhead_isolation_refusals_total[5m]) > 0.1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Allowed connections get no path. The audit log gives the reasons."
      - alert: BulkheadOverloaded
        expr: rate(bulkhead_isolation_shed_packets_total[5m]) > 1
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "Isolation cannot keep up, and sheds new connections."
      - alert: BulkheadFlood
        expr: bulkhead_dosguard_mitigations > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A flood has gone on for ten minutes. dosguard:mitigations names its port."
      - alert: BulkheadFirewallDown
        expr: bulkhead_fwoffload_firewall_up == 0
        for: 1m
        labels: {severity: warning}
        annotations:
          summary: "The firewall {{ $labels.firewall }} is out of service."
      - alert: BulkheadNoFirewall
        expr: max(bulkhead_fwoffload_firewall_up) == 0
        for: 1m
        labels: {severity: critical}
        annotations:
          summary: "No firewall is in service, so inspected services are closed."
      - alert: BulkheadUnfitSwitch
        expr: bulkhead_qosprobe_profiles{fitness="unfit"} > 0
        for: 1h
        labels: {severity: info}
        annotations:
          summary: "A switch does not keep what its queues promise. See qosprobe:profiles."
      - alert: BulkheadBot
        expr: bulkhead_botdetect_hosts{verdict="bot"} > 0
        labels: {severity: warning}
        annotations:
          summary: "A host behaves like a bot. botdetect:hosts names it."
      - alert: BulkheadSensorDown
        expr: bulkhead_telemetry_sensor_up == 0
        for: 5m
        labels: {severity: warning}
        annotations:
          summary: "The sensor {{ $labels.sensor }} does not report, so its flows may be missing from the history."
      - alert: BulkheadChainOverLimit
        expr: bulkhead_sizing_chains_over_limit > 0
        for: 10m
        labels: {severity: warning}
        annotations:
          summary: "A chain stays over its latency limit. sizing:chains names it."
