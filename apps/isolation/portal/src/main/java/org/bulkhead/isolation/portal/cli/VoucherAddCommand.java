package org.bulkhead.isolation.portal.cli;

import com.google.common.collect.Lists;
import org.apache.karaf.shell.api.action.Argument;
import org.apache.karaf.shell.api.action.Command;
import org.apache.karaf.shell.api.action.Option;
import org.apache.karaf.shell.api.action.lifecycle.Service;
import org.bulkhead.isolation.portal.api.GuestInfo;
import org.bulkhead.isolation.portal.api.VoucherRequest;
import org.bulkhead.northbound.api.Role;

@Service
@Command(scope = "isolation", name = "voucher-add", description = "Makes vouchers for guests, and prints their codes")
public final class VoucherAddCommand extends PortalCommand {
    @Option(name = "--count", description = "How many")
    private String count;

    @Option(name = "--seconds", description = "How long a guest has, from the first use")
    private String seconds;

    @Option(name = "--valid-seconds", description = "How long a voucher waits for that")
    private String validSeconds;

    @Option(name = "--devices", description = "For how many devices each is")
    private String devices;

    @Argument(name = "note", description = "What they are for")
    private String note;

    @Override
    protected void run() {
        GuestInfo.Vouchers made = portal().issueVouchers(arguments(VoucherRequest.class), actingAs(Role.HELPDESK));
        print(made, Lists.transform(made.vouchers, voucher -> voucher.code.orElseThrow()));
    }
}
