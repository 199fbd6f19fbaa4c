package dev.rowan.service;

import dev.rowan.contracts.Trace;
import dev.rowan.engine.error.RowanException;
import dev.rowan.service.security.ServiceAccess;
import java.net.URI;
import java.net.http.HttpClient;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import org.springframework.http.client.JdkClientHttpRequestFactory;
import org.springframework.http.converter.json.JacksonJsonHttpMessageConverter;
import org.springframework.web.client.RestClient;
import org.springframework.web.client.support.RestClientAdapter;
import org.springframework.web.service.invoker.HttpServiceProxyFactory;
import tools.jackson.databind.json.JsonMapper;

/** Calls other services. Their errors arrive as the {@link RowanException} that they threw. */
public final class ServiceClients {
    private final JsonMapper json;
    private final ServiceAccess access;
    private @Nullable HttpClient http;

    ServiceClients(JsonMapper json, ServiceAccess access) {
        this.access = access;
        this.json = json;
    }

    /** The process's one client, for calls that stream. It is made on first use, which standalone never reaches. */
    public synchronized HttpClient http() {
        if (http == null) {
            HttpClient.Builder builder = HttpClient.newBuilder()
                    .version(HttpClient.Version.HTTP_1_1)
                    .proxy(HttpClient.Builder.NO_PROXY)
                    .connectTimeout(Duration.ofSeconds(2));
            access.tls().ifPresent(builder::sslContext);
            http = builder.build();
        }
        return http;
    }

    public <T> T create(Class<T> contract, URI address) {
        return create(contract, address, null);
    }

    public <T> T create(Class<T> contract, URI address, @Nullable Duration timeout) {
        JdkClientHttpRequestFactory requests = new JdkClientHttpRequestFactory(http());
        if (timeout != null) {
            requests.setReadTimeout(timeout);
        }
        RestClient client = RestClient.builder()
                .baseUrl(access.secure(address))
                .defaultHeaders(headers -> headers.setAll(access.headers()))
                .requestFactory(requests)
                .configureMessageConverters(converters ->
                        converters.registerDefaults().withJsonConverter(new JacksonJsonHttpMessageConverter(json)))
                .defaultRequest(request -> request.header(Trace.HEADER, Trace.current().header()))
                .defaultStatusHandler(HttpStatusCode::isError, (_, reply) -> {
                    if (reply.getStatusCode().isSameCodeAs(HttpStatus.UNAUTHORIZED)) {
                        throw ServiceAccess.refusedBy(address);
                    }
                    if (!MediaType.APPLICATION_JSON.isCompatibleWith(reply.getHeaders().getContentType())) {
                        // It comes from a proxy, or from a web server that is closing.
                        throw new RowanException(RowanException.Category.SERVICE_UNAVAILABLE,
                                address + " answered with the status " + reply.getStatusCode().value());
                    }
                    throw json.readValue(reply.getBody(), ErrorReply.class).toException();
                })
                .build();
        return HttpServiceProxyFactory.builderFor(RestClientAdapter.create(client)).build().createClient(contract);
    }
}
