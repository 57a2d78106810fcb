<?xml version="1.0" encoding="UTF-8"?>
<app name="org.bulkhead.common" origin="Bulkhead" version="${project.version}"
     title="Bulkhead library" category="Security" apps="org.onosproject.openflow-base"
     featuresRepo="mvn:org.bulkhead/${project.artifactId}/${project.version}/xml/features"
     features="${project.artifactId}">
  <description>${project.description}</description>
  <artifact>mvn:org.bulkhead/bulkhead-net/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-runtime/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-onoscompat/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-southbound/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-northbound/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-oidc/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/bulkhead-ops/${project.version}</artifact>
</app>
