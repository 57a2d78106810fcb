"""A web app whose first deployment fails as one does that loses Jetty's race."""

import subprocess
import zipfile

import pytest

from bulkhead_lab.node import RUN
from support import wait_until
from support.operations import karaf

FILTER = """
import javax.servlet.*;

public class Racy implements Filter {
    public void init(FilterConfig config) {
        if (System.setProperty("racy.failed", "") == null) {
            throw new IllegalStateException("LoginService has different IdentityService to X");
        }
    }

    public void doFilter(ServletRequest in, ServletResponse out, FilterChain rest)
            throws java.io.IOException {
        out.getWriter().print("deployed");
    }

    public void destroy() {}
}
"""
MANIFEST = """Bundle-ManifestVersion: 2
Bundle-SymbolicName: racy
Web-ContextPath: /racy
Import-Package: javax.servlet
"""
WEB = """<web-app xmlns="http://java.sun.com/xml/ns/javaee" version="2.5">
<filter><filter-name>f</filter-name><filter-class>Racy</filter-class></filter>
<filter-mapping><filter-name>f</filter-name><url-pattern>/*</url-pattern></filter-mapping>
</web-app>"""


@pytest.mark.slow
def test_a_web_app_that_lost_jettys_race_is_deployed_again(lab, tmp_path):
    api = next(karaf(lab.running.controller).glob("system/**/javax.servlet-api-*.jar"))
    (tmp_path / "api.jar").write_bytes(api.read_bytes())
    (tmp_path / "Racy.java").write_text(FILTER)
    subprocess.run(
        ["javac", "--release", "11", "-cp", "api.jar", "Racy.java"], cwd=tmp_path, check=True
    )
    with zipfile.ZipFile(lab.portal.node.path(RUN / "racy.jar"), "w") as bundle:
        bundle.writestr("META-INF/MANIFEST.MF", MANIFEST)
        bundle.writestr("WEB-INF/web.xml", WEB)
        bundle.write(tmp_path / "Racy.class", "Racy.class")
    lab.undo.callback(lab.cli, "bundle:uninstall", "racy")

    assert lab.cli("bundle:install", "-s", f"file:{RUN}/racy.jar").returncode == 0

    wait_until(lambda: lab.rest.get("/racy/").text == "deployed", "the second deployment", 20)
    assert "Deploying /racy again" in lab.log()
