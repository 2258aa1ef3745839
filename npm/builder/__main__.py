from npm.builder.package import build_package
from npm.builder.page import build_page

build_page(build_package())
