<?xml version="1.0" encoding="UTF-8"?>
<app name="org.onosproject.openflow" origin="Bulkhead lab" version="2.5.0" title="OpenFlow Suite"
     category="Provider" features="onos-openflow" apps="org.onosproject.openflow-base,org.bulkhead.lab">
  <description>ONOS's OpenFlow controller with the lab's providers</description>
</app>
