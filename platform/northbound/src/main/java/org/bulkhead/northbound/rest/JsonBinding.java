package org.bulkhead.northbound.rest;

import com.fasterxml.jackson.databind.JsonNode;
import java.io.InputStream;
import java.lang.annotation.Annotation;
import java.lang.reflect.Method;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.Type;
import java.util.Collection;
import java.util.Map;
import java.util.stream.Stream;
import javax.ws.rs.QueryParam;
import javax.ws.rs.container.ContainerResponseFilter;
import javax.ws.rs.container.DynamicFeature;
import javax.ws.rs.container.ResourceInfo;
import javax.ws.rs.core.FeatureContext;
import javax.ws.rs.core.MediaType;
import javax.ws.rs.core.MultivaluedMap;
import javax.ws.rs.core.Response;
import javax.ws.rs.ext.MessageBodyReader;
import org.bulkhead.northbound.api.ListQuery;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.SwitchNames;
import org.bulkhead.northbound.api.UserInput;
import org.bulkhead.runtime.api.Json;

/** Lets routes take and return typed values. A list or a stream is filtered and paged, and named after its route's method. */
public final class JsonBinding implements DynamicFeature, MessageBodyReader<Object> {
    @Override
    public void configure(ResourceInfo route, FeatureContext context) {
        Method method = route.getResourceMethod();
        ContainerResponseFilter filter = (request, response) -> {
            Object value = response.getEntity();
            if (value instanceof Collection || value instanceof Stream) {
                Type row = ((ParameterizedType) method.getGenericReturnType()).getActualTypeArguments()[0];
                Map<String, String> query = RestResource.query(request.getUriInfo());
                Stream.of(method.getParameters())
                        .flatMap(each -> Stream.ofNullable(each.getAnnotation(QueryParam.class)))
                        .forEach(own -> query.remove(own.value()));
                value = new ListQuery(query, Json.fieldsOf(row))
                        .page(
                                method.getName(),
                                value instanceof Stream ? (Stream<?>) value : ((Collection<?>) value).stream());
            }
            if (value instanceof JsonNode || value != null && isOurs(value.getClass())) {
                Response reply = RestResource.json(response.getStatus(), value).build();
                response.setEntity(reply.getEntity());
                response.getHeaders().putAll(reply.getHeaders());
            }
        };
        context.register(filter, ContainerResponseFilter.class);
    }

    @Override
    public boolean isReadable(Class<?> type, Type generic, Annotation[] annotations, MediaType media) {
        return isOurs(type);
    }

    @Override
    public Object readFrom(
            Class<Object> type,
            Type generic,
            Annotation[] annotations,
            MediaType media,
            MultivaluedMap<String, String> headers,
            InputStream body) {
        return UserInput.of(Json.read(body, RestResource.MAX_BODY_BYTES))
                .knowing(SwitchNames.IN_ONOS)
                .as(type);
    }

    private static boolean isOurs(Class<?> type) {
        return type.getName().startsWith("org.bulkhead.");
    }
}
