package org.bulkhead.northbound.api;

import com.google.common.collect.ImmutableSet;
import java.util.Set;
import javax.ws.rs.core.Application;
import org.bulkhead.northbound.relay.RestRelay;
import org.bulkhead.northbound.rest.ErrorMapper;
import org.bulkhead.northbound.rest.JsonBinding;
import org.bulkhead.northbound.rest.LoginFilter;
import org.bulkhead.northbound.rest.RoleFilter;
import org.bulkhead.northbound.rest.SameOriginFilter;

/** An app's REST API: logins and roles, with Bulkhead's errors and a same-origin check. */
public abstract class RestApplication extends Application {
    private final Set<Class<?>> classes;

    protected RestApplication(Class<?>... resources) {
        classes = ImmutableSet.<Class<?>>builder()
                .add(
                        LoginFilter.class,
                        RoleFilter.class,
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
