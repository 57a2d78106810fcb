<?xml version="1.0" encoding="UTF-8"?>
<app name="org.bulkhead.eventlogger" origin="Bulkhead" version="${project.version}"
     title="Bulkhead eventlogger" category="Security" apps="org.bulkhead.isolation,org.bulkhead.dosguard"
     featuresRepo="mvn:org.bulkhead/${project.artifactId}/${project.version}/xml/features"
     features="${project.artifactId}">
  <description>${project.description}</description>
  <artifact>mvn:org.bulkhead/${project.artifactId}/${project.version}</artifact>
</app>
