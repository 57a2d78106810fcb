<?xml version="1.0" encoding="UTF-8"?>
<app name="org.onosproject.drivers" origin="Bulkhead lab" version="2.5.0" title="Default Drivers"
     category="Drivers" features="onos-drivers-default">
  <description>ONOS's default drivers</description>
</app>
