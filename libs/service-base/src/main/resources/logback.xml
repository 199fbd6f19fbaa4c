<configuration>
  <statusListener class="ch.qos.logback.core.status.NopStatusListener"/>
  <appender name="console" class="ch.qos.logback.core.ConsoleAppender">
    <encoder>
      <pattern>%d{yyyy-MM-dd'T'HH:mm:ss.SSS'Z', UTC} %-5level %logger{0}%replace( [%mdc]){' \[\]', ''}: %msg%n</pattern>
    </encoder>
  </appender>

  <logger name="dev.rowan" level="INFO"/>
  <logger name="io.delta" level="ERROR"/>
  <logger name="kafka" level="ERROR"/>
  <logger name="org.apache.kafka" level="ERROR"/>
  <logger name="state.change.logger" level="ERROR"/>
  <logger name="org.springframework.web.servlet.PageNotFound" level="ERROR"/>
  <!-- Rowan reports a failed start itself, in one line. -->
  <logger name="org.springframework.boot.SpringApplication" level="OFF"/>
  <logger name="org.springframework.boot.diagnostics" level="OFF"/>
  <logger name="org.springframework.boot.web.server.servlet.context" level="ERROR"/>
  <root level="WARN">
    <appender-ref ref="console"/>
  </root>
</configuration>
