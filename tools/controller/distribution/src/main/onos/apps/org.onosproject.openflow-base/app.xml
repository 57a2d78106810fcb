<?xml version="1.0" encoding="UTF-8"?>
<app name="org.onosproject.openflow-base" origin="Bulkhead lab" version="2.5.0" title="OpenFlow Base"
     category="Provider" features="onos-openflow-base">
  <description>ONOS's OpenFlow controller</description>
</app>
