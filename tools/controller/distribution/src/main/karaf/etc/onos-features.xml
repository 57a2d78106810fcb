<?xml version="1.0" encoding="UTF-8"?>
<!-- ONOS as Karaf features. docs/reference/lab-controller.md explains the versions that are not 2.5.0. -->
<features xmlns="http://karaf.apache.org/xmlns/features/v1.4.0" name="onos-2.5.0">
  <!-- Apps can import any of these two features' libraries: add none that stock ONOS lacks. -->
  <feature name="onos-thirdparty-base" version="2.5.0">
    <bundle>mvn:io.atomix/atomix/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-cluster/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-primary-backup/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-primitive/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-raft/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-storage/3.1.5</bundle>
    <bundle>mvn:io.atomix/atomix-utils/3.1.5</bundle>
    <bundle>mvn:com.typesafe/config/1.3.2</bundle>
    <bundle>mvn:io.github.classgraph/classgraph/4.2.3</bundle>
    <bundle>mvn:commons-lang/commons-lang/2.6</bundle>
    <bundle>mvn:org.apache.commons/commons-lang3/3.7</bundle>
    <bundle>mvn:org.apache.commons/commons-text/1.3</bundle>
    <bundle>mvn:commons-codec/commons-codec/1.10</bundle>
    <bundle>mvn:commons-configuration/commons-configuration/1.10</bundle>
    <bundle>mvn:com.google.guava/guava/22.0</bundle>
    <bundle>mvn:io.netty/netty/3.10.5.Final</bundle>
    <bundle>mvn:io.netty/netty-common/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-buffer/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-handler/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-tcnative-boringssl-static/2.0.25.Final</bundle>
    <bundle>mvn:io.netty/netty-codec/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-codec-http/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-codec-http2/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-codec-socks/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-handler-proxy/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-transport/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-transport-native-epoll/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-transport-native-unix-common/4.1.35.Final</bundle>
    <bundle>mvn:io.netty/netty-resolver/4.1.35.Final</bundle>
    <bundle>mvn:commons-pool/commons-pool/1.6</bundle>
    <bundle>mvn:org.apache.commons/commons-math3/3.6.1</bundle>
    <bundle>mvn:joda-time/joda-time/2.9.3</bundle>
    <bundle>mvn:io.dropwizard.metrics/metrics-core/3.2.2</bundle>
    <bundle>mvn:io.dropwizard.metrics/metrics-json/3.2.2</bundle>
    <bundle>mvn:com.eclipsesource.minimal-json/minimal-json/0.9.4</bundle>
    <bundle>mvn:com.esotericsoftware/kryo/4.0.1</bundle>
    <bundle>mvn:com.esotericsoftware/reflectasm/1.11.7</bundle>
    <bundle>mvn:org.ow2.asm/asm/5.2</bundle>
    <bundle>mvn:com.esotericsoftware/minlog/1.3.0</bundle>
    <bundle>mvn:org.objenesis/objenesis/2.6</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-core/2.10.0</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-annotations/2.10.0</bundle>
    <bundle>mvn:com.fasterxml.jackson.core/jackson-databind/2.10.0</bundle>
    <bundle>mvn:commons-collections/commons-collections/3.2.2</bundle>
    <bundle>mvn:com.googlecode.concurrent-trees/concurrent-trees/2.6.1</bundle>
    <bundle>mvn:commons-io/commons-io/2.6</bundle>
    <bundle>mvn:commons-jxpath/commons-jxpath/1.3</bundle>
    <bundle>mvn:org.mapdb/mapdb/1.0.9</bundle>
    <bundle>mvn:org.bouncycastle/bcpkix-jdk15on/1.66</bundle>
    <bundle>mvn:org.bouncycastle/bcprov-jdk15on/1.66</bundle>
    <bundle>mvn:commons-beanutils/commons-beanutils/1.9.3</bundle>
    <bundle>wrap:mvn:jdom/jdom/1.0</bundle>
    <bundle>mvn:org.knowhowlab.osgi/sigar/1.6.5_01</bundle>
    <bundle>mvn:org.osgi/org.osgi.util.function/1.1.0</bundle>
    <bundle>mvn:org.osgi/org.osgi.util.promise/1.1.1</bundle>
    <bundle>mvn:javax.xml.bind/jaxb-api/2.3.1</bundle>
    <bundle>mvn:org.apache.servicemix.bundles/org.apache.servicemix.bundles.kafka-clients/1.1.1_1</bundle>
  </feature>

  <feature name="onos-thirdparty-web" version="2.5.0">
    <feature>war</feature>
    <feature>onos-thirdparty-base</feature>
    <bundle>mvn:org.glassfish.jersey.core/jersey-common/2.27</bundle>
    <bundle>mvn:javax.annotation/javax.annotation-api/1.3</bundle>
    <bundle>mvn:javax.ws.rs/javax.ws.rs-api/2.1</bundle>
    <bundle>mvn:org.glassfish.hk2/hk2-api/2.5.0-b42</bundle>
    <bundle>mvn:org.glassfish.hk2/hk2-locator/2.5.0-b42</bundle>
    <bundle>mvn:org.glassfish.hk2/osgi-resource-locator/1.0.1</bundle>
    <bundle>mvn:org.glassfish.hk2.external/javax.inject/2.5.0-b42</bundle>
    <bundle>mvn:org.glassfish.jersey.core/jersey-server/2.27</bundle>
    <bundle>mvn:org.glassfish.jersey.inject/jersey-hk2/2.27</bundle>
    <bundle>mvn:org.glassfish.hk2.external/aopalliance-repackaged/2.5.0-b42</bundle>
    <bundle>mvn:org.glassfish.hk2/hk2-utils/2.5.0-b42</bundle>
    <bundle>mvn:javax.validation/validation-api/2.0.1.Final</bundle>
    <bundle>mvn:org.javassist/javassist/3.22.0-GA</bundle>
    <bundle>mvn:org.glassfish.jersey.containers/jersey-container-servlet/2.27</bundle>
    <bundle>mvn:org.glassfish.jersey.containers/jersey-container-servlet-core/2.27</bundle>
    <bundle>mvn:org.glassfish.jersey.media/jersey-media-multipart/2.27</bundle>
    <bundle>mvn:org.glassfish.jersey.core/jersey-client/2.27</bundle>
    <bundle>mvn:org.jvnet.mimepull/mimepull/1.9.6</bundle>
  </feature>

  <feature name="onos-api" version="2.5.0">
    <feature>scr</feature>
    <feature>onos-thirdparty-web</feature>
    <bundle>mvn:org.onosproject/onlab-misc/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onlab-osgi/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onlab-rest/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onos-api/2.5.0</bundle>
  </feature>

  <feature name="onos-core" version="2.5.0">
    <feature>onos-api</feature>
    <bundle>mvn:org.onosproject/onos-core-net/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onos-core-common/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onos-core-primitives/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onos-core-serializers/2.5.0</bundle>
    <bundle>mvn:org.onosproject/onos-core-dist/2.4.0</bundle>
    <!-- Wrapped, because its own manifest accepts only ONOS 1.x and does not declare its service. -->
    <bundle>wrap:mvn:org.onosproject/onos-core-persistence/1.13.6$overwrite=merge&amp;Import-Package=*;version=0&amp;Export-Package=!*</bundle>
    <capability>osgi.service;objectClass=org.onosproject.persistence.PersistenceService;effective:=active</capability>
  </feature>

  <feature name="onos-cli" version="2.5.0">
    <feature>onos-api</feature>
    <bundle>mvn:org.onosproject/onos-cli/2.5.0</bundle>
  </feature>

  <feature name="onos-rest" version="2.5.0">
    <feature>onos-api</feature>
    <bundle>mvn:org.onosproject/onos-rest/2.5.0</bundle>
  </feature>

  <feature name="onos-drivers-default" version="2.5.0">
    <feature>onos-api</feature>
    <bundle>mvn:org.onosproject/openflowj/3.2.1.onos</bundle>
    <bundle>mvn:org.onosproject/onos-protocols-openflow-api/2.5.6</bundle>
    <bundle>mvn:org.onosproject/onos-drivers-default/2.5.0</bundle>
  </feature>

  <feature name="onos-openflow-base" version="2.5.0">
    <feature>onos-drivers-default</feature>
    <bundle>mvn:org.onosproject/onos-protocols-openflow-ctl/2.5.6</bundle>
  </feature>

  <feature name="bulkhead-lab-bridge" version="2.5.0">
    <feature>onos-core</feature>
    <bundle>file:system/bulkhead-lab-bridge.jar</bundle>
  </feature>

  <feature name="bulkhead-lab-providers" version="2.5.0">
    <feature>onos-openflow-base</feature>
    <bundle>file:system/bulkhead-lab-providers.jar</bundle>
  </feature>

  <!-- An app must name a feature, even one that only groups other apps. -->
  <feature name="onos-openflow" version="2.5.0"/>
</features>
