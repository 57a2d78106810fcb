<?xml version="1.0" encoding="UTF-8"?>
<app name="org.bulkhead.sizing" origin="Bulkhead" version="${project.version}"
     title="Bulkhead sizing" category="Security" apps="org.bulkhead.common"
     featuresRepo="mvn:org.bulkhead/${project.artifactId}/${project.version}/xml/features"
     features="${project.artifactId}">
  <description>${project.description}</description>
  <artifact>mvn:org.bulkhead/${project.artifactId}/${project.version}</artifact>
</app>
