package dev.rowan.service;

import dev.rowan.contracts.InternalPaths;
import dev.rowan.service.monitor.Actuator;
import dev.rowan.service.monitor.ManagementPort;
import dev.rowan.service.security.Credentials;
import dev.rowan.service.security.EndpointRules;
import java.lang.reflect.Method;
import java.util.List;
import org.springframework.boot.webmvc.autoconfigure.WebMvcRegistrations;
import org.springframework.http.MediaType;
import org.springframework.http.converter.HttpMessageConverters;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.servlet.HandlerExceptionResolver;
import org.springframework.web.servlet.config.annotation.ContentNegotiationConfigurer;
import org.springframework.web.servlet.config.annotation.InterceptorRegistry;
import org.springframework.web.servlet.config.annotation.WebMvcConfigurer;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.json.JsonMapper;

/** Makes Spring MVC answer in JSON whatever a client accepts, and leave failures to {@link FrontFilter}. */
final class WebSetup implements WebMvcConfigurer, WebMvcRegistrations {
    private final Settings settings;
    private final JsonMapper json;

    WebSetup(Settings settings, JsonMapper json) {
        this.settings = settings;
        this.json = json;
    }

    @Override
    public void configureContentNegotiation(ContentNegotiationConfigurer negotiation) {
        negotiation.ignoreAcceptHeader(true).defaultContentType(MediaType.APPLICATION_JSON, MediaType.ALL);
    }

    @Override
    public void configureMessageConverters(HttpMessageConverters.ServerBuilder converters) {
        converters.withJsonConverter(new JacksonJsonHttpMessageConverter(json));
    }

    @Override
    public void extendHandlerExceptionResolvers(List<HandlerExceptionResolver> resolvers) {
        resolvers.clear();
    }

    @Override
    public void addInterceptors(InterceptorRegistry registry) {
        if (Credentials.areAskedFor(settings)) {
            registry.addInterceptor(new EndpointRules());
        }
    }

    /** In standalone the services call each other's beans, and in a cluster the actuator has a port of its own. */
    private boolean serves(String path) {
        if (path.startsWith(InternalPaths.ROOT)) {
            return !settings.standalone();
        }
        return !path.startsWith(Actuator.ROOT) || !ManagementPort.existsIn(settings);
    }

    @Override
    public RequestMappingHandlerMapping getRequestMappingHandlerMapping() {
        return new RequestMappingHandlerMapping() {
            @Override
            protected void registerHandlerMethod(Object handler, Method method, RequestMappingInfo mapping) {
                if (mapping.getPatternValues().stream().allMatch(WebSetup.this::serves)) {
                    super.registerHandlerMethod(handler, method, mapping);
                }
            }
        };
    }
}
