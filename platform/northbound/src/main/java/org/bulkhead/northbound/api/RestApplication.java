package org.bulkhead.northbound.api;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import javax.ws.rs.core.Application;
import org.bulkhead.northbound.relay.RestRelay;
import org.bulkhead.northbound.rest.ErrorMapper;
import org.bulkhead.northbound.rest.JsonBinding;
import org.bulkhead.northbound.rest.SameOriginFilter;
import org.onlab.rest.AuthorizationFilter;

/** An app's REST API: ONOS's roles, with Bulkhead's errors and a same-origin check. */
public abstract class RestApplication extends Application {
    private final Set<Class<?>> classes;

    protected RestApplication(Class<?>... resources) {
        classes = ImmutableSet.<Class<?>>builder()
                .add(
                        AuthorizationFilter.class,
                        SameOriginFilter.class,
                        ErrorMapper.class,
                        JsonBinding.class,
                        RestRelay.class)
                .add(resources)
                .build();
    }

    @Override
    public Set<Class<?>> getClasses() {
        return classes;
    }
}
