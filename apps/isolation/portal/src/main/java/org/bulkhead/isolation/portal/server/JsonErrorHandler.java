package org.bulkhead.isolation.portal.server;

import java.nio.ByteBuffer;
import javax.servlet.http.HttpServletRequest;
import javax.servlet.http.HttpServletResponse;
import org.eclipse.jetty.http.HttpFields;
import org.eclipse.jetty.http.HttpStatus;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.handler.ErrorHandler;

/** Answers what Jetty itself refuses. Its own pages repeat the request and can show a stack trace. */
final class JsonErrorHandler extends ErrorHandler {
    @Override
    public void handle(String path, Request request, HttpServletRequest wrapped, HttpServletResponse response) {
        request.setHandled(true);
        new PortalExchange(request, response).refuse(response.getStatus(), HttpStatus.getMessage(response.getStatus()));
    }

    @Override
    public ByteBuffer badMessageError(int status, String reason, HttpFields fields) {
        fields.put("Content-Type", "application/json");
        return ByteBuffer.wrap(PortalExchange.error(status, HttpStatus.getMessage(status)));
    }
}
