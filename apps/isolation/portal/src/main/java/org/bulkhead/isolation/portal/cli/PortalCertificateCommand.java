package org.bulkhead.isolation.portal.cli;

import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.CertificateSettings;
import org.bulkhead.isolation.portal.api.PortalService;
import org.bulkhead.northbound.api.SettingCommand;

@Service
@Command(
        scope = "isolation",
        name = "portal-certificate",
        description = "Shows the portal's certificate, or sets it from a PEM file")
public final class PortalCertificateCommand extends SettingCommand<PortalService, CertificateSettings> {
    @Argument(index = 1, name = "key", description = "The PEM file of the key, if that is not with the chain")
    private String keyFile;

    public PortalCertificateCommand() {
        super(
                PortalService.class,
                CertificateSettings.class,
                PortalService::certificate,
                PortalService::setCertificate);
    }

    @Override
    protected CertificateSettings load(String path) {
        return CertificateSettings.of(PortalCommand.text(path), PortalCommand.text(keyFile == null ? path : keyFile));
    }
}
