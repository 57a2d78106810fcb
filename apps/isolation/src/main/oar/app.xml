<?xml version="1.0" encoding="UTF-8"?>
<app name="org.bulkhead.isolation" origin="Bulkhead" version="${project.version}"
     title="Bulkhead isolation" category="Security" apps="org.bulkhead.common"
     featuresRepo="mvn:org.bulkhead/${project.artifactId}/${project.version}/xml/features"
     features="${project.artifactId}">
  <description>${project.description}</description>
  <artifact>mvn:org.bulkhead/${project.artifactId}-core/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/${project.artifactId}-portal/${project.version}</artifact>
  <artifact>mvn:org.bulkhead/${project.artifactId}-dot1x/${project.version}</artifact>
</app>
