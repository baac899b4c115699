# shellcheck shell=bash
# LibreOffice Calc, for the test that opens exported spreadsheets. It finds soffice on PATH and starts it itself.
engine_install() {
  engine_running && return
  has apt-get || fail "LibreOffice is not installed. Put soffice on PATH."
  apt_install libreoffice-calc-nogui
}

engine_start() { :; }

engine_stop() { :; }

engine_running() { has soffice; }

engine_env() { :; }
