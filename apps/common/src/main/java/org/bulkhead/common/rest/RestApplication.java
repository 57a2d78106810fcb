package org.bulkhead.common.rest;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import javax.ws.rs.core.Application;
import org.onlab.rest.AuthorizationFilter;

/** An app's REST API: ONOS's roles, with Bulkhead's errors and its guard against other sites. */
public abstract class RestApplication extends Application {
    private final Set<Class<?>> classes;

    protected RestApplication(Class<?>... resources) {
        classes = ImmutableSet.<Class<?>>builder()
                .add(AuthorizationFilter.class, SameOriginFilter.class, ErrorMapper.class, LeaderRelay.class)
                .add(resources)
                .build();
    }

    @Override
    public Set<Class<?>> getClasses() {
        return classes;
    }
}
