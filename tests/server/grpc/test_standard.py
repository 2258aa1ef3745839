"""Health and reflection, as tools such as grpcurl and Kubernetes call them."""

import grpc
import pytest
from google.protobuf.descriptor_pb2 import FileDescriptorProto
from grpc_health.v1 import health_pb2, health_pb2_grpc
from grpc_reflection.v1alpha.reflection_pb2 import ServerReflectionRequest, ServerReflectionResponse

from tests.support.server import running_server, wait_until

OURS = ["cardbots.v1.BotService", "cardbots.v1.RulesService"]


def test_health_lists_every_service_and_follows_a_stop():
    with (
        running_server("[server]\ndrain_ms = 600000") as server,
        grpc.insecure_channel(server.address) as channel,
    ):

        def listed():
            reply = health_pb2_grpc.HealthStub(channel).List(health_pb2.HealthListRequest())
            return {name: each.status for name, each in reply.statuses.items()}

        assert listed() == dict.fromkeys(["", *OURS], health_pb2.HealthCheckResponse.SERVING)
        server.process.terminate()
        wait_until(lambda: set(listed().values()) == {health_pb2.HealthCheckResponse.NOT_SERVING})


@pytest.mark.parametrize("version", ["v1", "v1alpha"])
def test_reflection_finds_every_service_and_method_that_it_lists(server, version):
    with grpc.insecure_channel(server.address) as channel:
        stream = channel.stream_stream(
            f"/grpc.reflection.{version}.ServerReflection/ServerReflectionInfo",
            ServerReflectionRequest.SerializeToString,
            ServerReflectionResponse.FromString,
        )

        def ask(**request):
            [reply] = stream(iter([ServerReflectionRequest(**request)]))
            return reply

        def file(**request):
            found = ask(**request).file_descriptor_response.file_descriptor_proto
            return FileDescriptorProto.FromString(found[0])

        names = [each.name for each in ask(list_services="").list_services_response.service]
        assert {*OURS, f"grpc.reflection.{version}.ServerReflection"} <= set(names)
        for name in names:
            home = file(file_containing_symbol=name)
            [service] = home.service
            assert f"{home.package}.{service.name}" == name
            assert file(file_by_filename=home.name) == home
            for method in service.method:
                assert file(file_containing_symbol=f"{name}.{method.name}") == home
                assert file(file_containing_symbol=method.input_type[1:]) == home
        assert file(file_containing_symbol="google.rpc.ErrorInfo").package == "google.rpc"
        for unknown in f"{OURS[0]}.Cheat", "nothing", "":
            error = ask(file_containing_symbol=unknown).error_response
            assert error.error_code == grpc.StatusCode.NOT_FOUND.value[0]
