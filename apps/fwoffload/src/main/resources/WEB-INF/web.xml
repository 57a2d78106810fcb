<?xml version="1.0" encoding="UTF-8"?>
<web-app xmlns="http://java.sun.com/xml/ns/javaee" version="2.5">
  <display-name>Bulkhead fwoffload</display-name>

  <servlet>
    <servlet-name>rest</servlet-name>
    <servlet-class>org.glassfish.jersey.servlet.ServletContainer</servlet-class>
    <init-param>
      <param-name>javax.ws.rs.Application</param-name>
      <param-value>org.bulkhead.fwoffload.web.OffloadApplication</param-value>
    </init-param>
    <load-on-startup>1</load-on-startup>
  </servlet>
  <servlet-mapping>
    <servlet-name>rest</servlet-name>
    <url-pattern>/*</url-pattern>
  </servlet-mapping>

  <servlet>
    <servlet-name>agent</servlet-name>
    <servlet-class>org.bulkhead.northbound.api.AgentServlet</servlet-class>
    <init-param>
      <param-name>javax.ws.rs.Application</param-name>
      <param-value>org.bulkhead.fwoffload.web.FirewallApplication</param-value>
    </init-param>
    <load-on-startup>1</load-on-startup>
  </servlet>
  <servlet-mapping>
    <servlet-name>agent</servlet-name>
    <url-pattern>/agent/*</url-pattern>
  </servlet-mapping>

  <!-- ONOS's own accounts. Which role may use which method is checked in RestApplication. -->
  <login-config>
    <auth-method>BASIC</auth-method>
    <realm-name>karaf</realm-name>
  </login-config>
  <security-role><role-name>admin</role-name></security-role>
  <security-role><role-name>viewer</role-name></security-role>
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>everything</web-resource-name>
      <url-pattern>/*</url-pattern>
    </web-resource-collection>
    <auth-constraint>
      <role-name>admin</role-name>
      <role-name>viewer</role-name>
    </auth-constraint>
  </security-constraint>
  <!-- Agents have tokens instead, which AgentResource checks. -->
  <security-constraint>
    <web-resource-collection>
      <web-resource-name>agents</web-resource-name>
      <url-pattern>/agent/*</url-pattern>
    </web-resource-collection>
  </security-constraint>
</web-app>
