package dev.rowan.system.testing;

import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.springframework.beans.factory.config.BeanDefinition;
import org.springframework.context.annotation.ClassPathScanningCandidateComponentProvider;
import org.springframework.context.support.GenericApplicationContext;
import org.springframework.core.type.filter.AnnotationTypeFilter;
import org.springframework.stereotype.Controller;
import org.springframework.web.servlet.mvc.method.RequestMappingInfo;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/**
 * A method and a path that Rowan serves.
 *
 * @param path with {@code {}} for each variable
 */
public record Endpoint(String method, String path) {
    private static final Pattern CHOICE = Pattern.compile("\\{\\w+:([\\w.\\\\|-]+)}");

    public Endpoint {
        method = method.toUpperCase(Locale.ROOT);
        path = path.replaceAll("\\{[^}]*}", "{}");
    }

    /** What an OpenAPI document describes. */
    public static List<Endpoint> in(JsonNode document) {
        return document.path("paths").propertyStream()
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .map(method -> new Endpoint(method, path.getKey())))
                .toList();
    }

    /** What the controllers map, apart from those that only forward. No controller is created. */
    public static List<Endpoint> mapped() {
        var scanner = new ClassPathScanningCandidateComponentProvider(false);
        scanner.addIncludeFilter(new AnnotationTypeFilter(Controller.class));
        try (GenericApplicationContext context = new GenericApplicationContext()) {
            for (BeanDefinition controller : scanner.findCandidateComponents("dev.rowan")) {
                controller.setLazyInit(true);
                context.registerBeanDefinition(controller.getBeanClassName(), controller);
            }
            context.refresh();
            RequestMappingHandlerMapping mappings = new RequestMappingHandlerMapping();
            mappings.setApplicationContext(context);
            mappings.afterPropertiesSet();
            return mappings.getHandlerMethods().keySet().stream().flatMap(Endpoint::of).toList();
        }
    }

    private static Stream<Endpoint> of(RequestMappingInfo mapping) {
        return mapping.getMethodsCondition().getMethods().stream().flatMap(method -> mapping.getPatternValues().stream()
                .flatMap(Endpoint::spellings)
                .map(path -> new Endpoint(method.name(), path)));
    }

    /** A variable that must be one of some words makes a path for each of them. */
    private static Stream<String> spellings(String pattern) {
        Matcher choice = CHOICE.matcher(pattern);
        if (!choice.find()) {
            return Stream.of(pattern);
        }
        return Stream.of(choice.group(1).replace("\\", "").split("\\|"))
                .flatMap(word -> spellings(pattern.replace(choice.group(), word)));
    }
}
