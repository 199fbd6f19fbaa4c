<configuration>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z', UTC} %-5level %logger{0}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.rowan" level="INFO"/>
  <logger name="kafka" level="ERROR"/>
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="state.change.logger" level="ERROR"/>
  <logger name="org.springframework.web.servlet.PageNotFound" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
