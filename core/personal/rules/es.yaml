words:
  person: [
    profesor, profesore, vendedore, trabajadore, medico, autor, autore, conductore, pasajero,
    titular, padre, madre, beneficiario, destinatario, jugador, jugadore, docente, enfermero,
    enfermera, propietario, dueno, inquilino, lector, chofer, piloto, entrenador, arbitro,
    participante, asegurado, ciudadano, votante, tutor, apoderado, acudiente, hijo, conyuge,
    familiar, candidato, postulante, solicitante, abogado, veterinario, tecnico, mecanico,
    repartidor, comprador, visitante, viajero, donante, voluntario, investigador, maestra, maestro,
  ]
  qualifier: [
    envio, facturacion, entrega, casa, trabajo, fijo, particular, principal, secundario, completa,
    linea, movil, celular, laboral, residencia, personal, nro, cifrada, encriptada,
  ]
  about: [tipo, tiene, es, cantidad, cant, estado]
  how_many: [numero, nro]
  trait: [fecha nacimiento, apellido]
  premises: [oficina, ciudad, ciudade, centro, localidad, municipio, provincia]
  thing: [
    fecha,
    ciudad, pais, provincia, municipio, localidad, poblacion, empresa, producto, marca, categoria,
    tipo, estado, cargo, puesto, pedido, factura, codigo, alta, ingreso, contratacion, inicio,
  ]
  care: [consulta, cita, ingreso, receta, internacion, historia clinica, historial]
  dictionary: [catalogo, medicamento]
  tracked: [
    cliente, usuario, persona, socio, alumno, alumna, estudiante, conductor, miembro, afiliado,
    abonado, huesped,
  ]
  patient: [paciente]
  staff: [
    empleado, empleada, trabajador, vendedor, gerente, jefe, representante, responsable, encargado,
    administrador, cajero, operario,
  ]
  contact: [contacto, persona de contacto]
  establishment: [
    tienda, almacen, almacene, sucursal, sucursale, sede, bodega, farmacia, clinica, escuela,
    colegio, universidad, facultad, restaurante, biblioteca, aeropuerto, estadio, museo, cine,
    teatro, taller, fabrica, concesionario, gimnasio, centro medico, centro de salud,
    centro comercial, centro educativo,
  ]
  impersonal: [
    proveedor, empresa, compania, editorial, departamento, fabricante, distribuidor, distribuidora,
    transportista, aseguradora, aerolinea, agencia, banco, laboratorio, institucion, organizacion,
    equipo, curso, obra social, sociedad,
  ]
  trade: [factura, pedido, venta, compra, pago, comprobante, movimiento]
  own_name: [nombre, razon social]
  date: [fecha, fec, fch, fech, dia, ano, anio]
  birth: [nacimiento, nac, nacim, nacto]
  salary: [salario, sueldo]
  earning: [
    ingreso mensual, ingreso anual, ingresos mensuales, remuneracion, renta, paga, ingresos totales,
  ]
  per: [mensual, anual, bruto, neto, basico]
  payroll: [nomina]
  address: [direccion, direccione, domicilio]
  vehicle: [vehiculo, coche, carro, automovil]
  document: [
    documento, numero documento, num documento, nro documento, no documento, nro doc, num doc,
    numero doc, identificacion, numero identificacion, documento numero, documento nro,
  ]
  note: [
    descripcion, observacion, observaciones, nota, comentario, anamnesis, antecedente, evolucion,
    indicaciones, informe, resultado,
  ]
  care_given: [tratamiento, procedimiento, cirugia, intervencion, receta, dosis, padecimiento]
  tax_number: [nif]
  login: [nombre de usuario, nom usuario]
  bank_account: [cuenta bancaria, cuenta banco, cbu, clabe]
  card: [tarjeta de credito, numero de tarjeta, num tarjeta, nro tarjeta]
  kind: [
    tipo, categoria, estado, perfil, rol, grupo, clase, nivel, segmento, cargo, centro, servicio,
    puesto, especialidad, plan,
  ]
  table_noise: [natural, naturale, dato, activo]

rules:
  - name: es_person_name
    class: person_name
    label: people's names
    head_first: true
    names: [
      apellido, apellido paterno, apellido materno, ape paterno, ape materno, ap paterno,
      apellido p, apellido m, ap materno, nombre completo, primer nombre, segundo nombre,
      nombre de pila, nombre y apellido, apellido y nombre, apellidos nombres, nombres completos,
      nom ape, ape nom, apynom,
    ]
    in_tables:
      tables: ["<person>"]
      names: [
        nombre, nomb, ape, apel, apell, paterno, materno, nom, nbre, ape pat, ape mat, ap pat,
        ap mat,
      ]
    match: {columns: [apellidos]}
    no_match: {columns: [productos.nombre]}

  - name: es_address
    class: address
    label: postal addresses
    head_first: true
    names: [direccion, domicilio, calle, numero exterior, numero interior, num ext]
    in_tables: {tables: ["<person>", "<address>"], names: [dir, direc, direcc, dir particular]}
    not_names: ["<network_address>"]
    not_tables: ["<premises>"]
    match: {columns: [Dirección]}
    no_match: {columns: [direccion_id]}

  - name: es_postal_code
    class: postal_code
    label: postcodes
    names: [codigo postal, cod postal, cod post, c postal]
    in_tables: {tables: ["<person>", direccion, direccione], names: [cp]}
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [codigo_postal]}
    no_match: {columns: [codigo]}

  - name: es_email
    class: email
    label: e-mail addresses
    head_first: true
    names: [correo, correo e, correo electronico, correo elec, correo institucional]
    match: {columns: [correo_electronico]}
    no_match: {columns: [correo_id]}

  - name: es_phone
    class: phone
    label: phone numbers
    head_first: true
    names: [telefono, movil, celular, telf, tlf, tfno, tlfno, telef, tfn]
    not_tables: ["<premises>"]
    types: [text, integer]
    match: {columns: [Teléfono]}
    no_match: {columns: [telefono_tipo]}

  - name: es_birth_date
    class: birth_date
    label: dates of birth
    names: [fecha de nacimiento, f nacimiento, f nac, cumpleano]
    types: [date, timestamp, text, integer]
    not_tables: ["<animal>"]
    match: {columns: [fecha_nacimiento]}
    no_match: {columns: [fecha_pedido]}

  - name: es_credential
    class: credential
    label: passwords
    names: [contrasena, contrasenia, clave de acceso, contrasenna, clave secreta, clave hash]
    in_tables: {tables: [usuario, login, acceso, administrador], names: [clave, contra, pasw]}
    match: {columns: [contraseña]}
    no_match: {columns: [contrato]}

  - name: es_dni
    class: national_id
    label: Spanish DNI or NIE numbers
    head_first: true
    names: [
      dni, curp, cedula, pasaporte, documento de identidad, nss, cuil, cuil cuit, cuit cuil,
      cedula de identidad, cedula de ciudadania, carnet de identidad, doc identidad,
      seguridad social, seguro social, seg social, nuss, imss, clave de elector,
      licencia de conducir, licencia de conduccion, carnet de conducir, permiso de conducir,
    ]
    hints: [nie, documento]
    values: '^([0-9]{8}|[XYZ][0-9]{7})-?[A-HJ-NP-TV-Z]$'
    in_tables:
      tables: ["<person>"]
      names: [
        rut, rfc, cuit, nit, ruc, rif, ci, cui, dui, dpi, nie, ine, identidad, num licencia,
        nro licencia, numero licencia,
      ]
    types: [text, integer]
    match: {columns: [dni], values: [12345678Z, X1234567L]}
    no_match: {columns: [unif], values: ["12345678"]}

  - name: es_health
    class: health_detail
    label: details of someone's health
    type: medical_information
    names: [
      diagnostico, medicamento, alergia, enfermedad, grupo sanguineo, sintoma, tipo de sangre,
      tipo sangre, discapacidad, patologia, medicacion, motivo de consulta, historial medico,
      historial clinico,
    ]
    match: {columns: [diagnostico_paciente]}
    no_match: {columns: [id_medicamento]}
