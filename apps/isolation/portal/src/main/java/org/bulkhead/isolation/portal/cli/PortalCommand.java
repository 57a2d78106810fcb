package org.bulkhead.isolation.portal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.RestResource;
import org.bulkhead.northbound.api.ShellCommand;
import org.bulkhead.runtime.api.ApiException;
import org.bulkhead.runtime.api.SafeText;

/** What the portal's commands share. */
public abstract class PortalCommand extends ShellCommand {
    static PortalService portal() {
        return service(PortalService.class);
    }

    /** Secrets come from files on the controller, since the shell keeps a history of its arguments. */
    static String text(String file) {
        return read(file, stream -> {
            try {
                ByteBuffer bytes = ByteBuffer.wrap(stream.readNBytes(RestResource.MAX_BODY_BYTES));
                return UTF_8.newDecoder().decode(bytes).toString().replace("\ufeff", "");
            } catch (CharacterCodingException e) {
                throw ApiException.invalid("file", SafeText.quoted(file) + " is not UTF-8 text; save it as UTF-8");
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
    }
}
