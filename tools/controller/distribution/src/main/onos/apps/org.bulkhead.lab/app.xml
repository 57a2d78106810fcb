<?xml version="1.0" encoding="UTF-8"?>
<app name="org.bulkhead.lab" origin="Bulkhead lab" version="2.5.0" title="Lab Providers"
     category="Provider" features="bulkhead-lab-providers" apps="org.onosproject.openflow-base">
  <description>Device, packet, flow, meter, link and host providers for OpenFlow 1.3 switches</description>
</app>
